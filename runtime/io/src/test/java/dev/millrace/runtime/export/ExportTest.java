package dev.millrace.runtime.export;

import static dev.millrace.runtime.source.TestFolder.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.source.SourceSpec;
import dev.millrace.runtime.source.TestFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
  @TempDir Path path;

  private static String text(Format format, String columns, List<List<Object>> rows) {
    Schema schema = Schema.parse(columns);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThat(format.write(schema, BatchReader.of(List.of(Batch.of(schema, rows))), out))
        .isEqualTo(rows.size());
    return out.toString(UTF_8);
  }

  private Export export(String... sources) {
    return new Export(
        new TestFolder(path).sources(),
        Arrays.stream(sources).collect(Collectors.toMap(source -> source, SourceSpec::of)));
  }

  @Test
  void parquetAndJsonLinesAreExact() {
    export()
        .write(path.resolve("out/a.parquet"), Format.PARQUET, EveryType.SCHEMA, EveryType.read());
    export().write(path.resolve("out/a.jsonl"), Format.JSONL, EveryType.SCHEMA, EveryType.read());
    TestFolder folder = new TestFolder(path);
    for (Source source :
        List.of(
            folder.read("out/a.parquet"),
            folder.read("out/a.jsonl", "schema", EveryType.SCHEMA.toString()))) {
      assertThat(source.schema()).isEqualTo(EveryType.SCHEMA);
      EveryType.assertSame(source.read().toRows());
    }
  }

  @Test
  void jsonLinesHaveEveryKeyAndEveryDigit() {
    assertThat(
            text(Format.JSONL, EveryType.SCHEMA.toString(), EveryType.ROWS)
                .replace('"', '\'')
                .lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .isEqualTo(
                        "{'b':true,'i8':-128,'i16':300,'i32':-2147483648,'a long':9223372036854775807,'f':0.1,'d':1.0E21,'small':1.50,"
                            + "'wide':-1234567890123456789012345678.0000000001,'s':'é😀\\'\\n\\u009b','bin':'AP8=','day':'1500-01-31','at':'1969-12-31T23:59:59.999999Z',"
                            + "'local':'2024-03-31T02:30:00.000000','list':[[1,null],[],null],'st':{'x':1,'y':null},'m':{'k':0.5}}"),
            line ->
                assertThat(line)
                    .contains("'f':'NaN','d':-12345678.5,'small':0.00,'wide':0.0000000000"),
            line -> assertThat(line).startsWith("{'b':null,").endsWith("'m':null}"));
  }

  @Test
  void csvKeepsFormulasAsTextAndNullApartFromEmpty() {
    assertThat(
            text(
                Format.CSV,
                "`=h`: string, n: long",
                List.of(
                    row("=1+1", -5L),
                    row(" @x", null),
                    row("-2+3", 1L),
                    row("-2.5", 1L),
                    row("a;=b", 1L),
                    row("", 1L),
                    row(null, 1L))))
        .isEqualTo("'=h,n\n'=1+1,-5\n' @x,\n'-2+3,1\n-2.5,1\n\"a;=b\",1\n\"\",1\n,1\n");
  }

  @Test
  void aTableIsAlignedAndHoldsNoControlCharacter() {
    assertThat(
            text(
                Format.TABLE,
                "name: string, n: long",
                List.of(row("東京", 5L), row("\u001b[2J\n", 1234L), row(null, null))))
        .isEqualTo(
            """
        name            n
        -----------  ----
        東京            5
        \\u001b[2J\\n  1234
        null         null
        """);
  }

  @Test
  void aLongTableHasOneHeader() {
    assertThat(text(Format.TABLE, "n: long", Collections.nCopies(2500, row(1L))).lines())
        .hasSize(2502)
        .containsOnlyOnce("n");
  }

  @Test
  void textForATerminalLosesOnlyItsPowerOverIt() throws IOException {
    assertThat(TerminalText.lines("a\r\n\tb\r\u202e")).isEqualTo("a\n\tb\\r\\u202e");
    ByteArrayOutputStream terminal = new ByteArrayOutputStream();
    try (OutputStream out = TerminalText.stream(terminal)) {
      out.write("£é😀\u009b\u0007\n".getBytes(UTF_8));
    }
    assertThat(terminal.toString(UTF_8)).isEqualTo("£é😀\\u009b\\u0007\n");
  }

  @Test
  void aFailedExportLeavesTheOldFile() throws IOException {
    Path file = Files.writeString(path.resolve("a.csv"), "old");
    assertThatThrownBy(
            () ->
                export()
                    .write(
                        file,
                        Format.CSV,
                        EveryType.SCHEMA,
                        () -> {
                          throw new MillraceException("broken");
                        }))
        .hasMessage("broken");
    assertThat(file).hasContent("old");
    assertThat(path.toFile().list()).containsExactly("a.csv");
  }

  @Test
  void noExportLandsWhereASourceReads() throws IOException {
    new TestFolder(path).write("data/a.csv", "n\n1\n");
    Files.createSymbolicLink(path.resolve("link"), path.resolve("data"));
    for (String source : List.of("data/a.csv", "data", "data/*.csv", "**/*.csv", "link")) {
      assertThatThrownBy(
              () ->
                  export(source)
                      .write(
                          path.resolve("link/a.csv"),
                          Format.CSV,
                          EveryType.SCHEMA,
                          EveryType.read()))
          .hasMessageContaining("the source '" + source + "' reads from there");
    }
    assertThatThrownBy(() -> export("data").check(path.resolve("data/new/b.csv")))
        .hasMessageContaining("reads from there");
    assertThat(
            export("data/a.csv", "data/*.csv", "jdbc:h2:mem:")
                .write(
                    path.resolve("data/b.jsonl"), Format.JSONL, EveryType.SCHEMA, EveryType.read()))
        .isEqualTo(3);
    assertThat(path.resolve("data/a.csv")).hasContent("n\n1\n");
  }

  @Test
  void twoColumnsOfOneNameAreRefused() {
    assertThatThrownBy(() -> text(Format.JSONL, "id: long, ID: long", List.of()))
        .hasMessageContaining("two columns named 'ID'");
  }
}
