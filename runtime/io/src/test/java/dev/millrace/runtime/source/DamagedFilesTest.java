package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.Batch;
import dev.millrace.api.batch.BatchReader;
import dev.millrace.api.frame.Schema;
import dev.millrace.runtime.export.Format;
import dev.millrace.runtime.storage.Location;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Damages files at random. Each gives rows or a clear error, and a checked container never gives
 * other rows.
 */
class DamagedFilesTest {
  private static final String CSV =
      "Report\n\nid,name,price,day\n1,\"a, \"\"b\"\"\nc\",$1.50,2024-01-31\n2,NA,(3.25),31 Jan 2024\n3,\\N,7,\n(3 rows)\n";
  private static final String JSON =
      "{\"id\":1,\"e\":[1.5,null],\"E\":{\"at\":\"2024-01-31T10:00:00Z\"}}\n{\"id\":2,\"e\":[],\"name\":\"\\u00e9\"}\n";
  private static final String MARKS = "\",;\t|\\\n\r\0{}[]:-.eE9 '#$(";

  private final Map<String, byte[]> files = new TreeMap<>();

  DamagedFilesTest() throws IOException {
    files.put("a.csv", CSV.getBytes(UTF_8));
    files.put("a.tsv", CSV.replace(',', '\t').getBytes(UTF_8));
    files.put("b.csv", CSV.getBytes(StandardCharsets.UTF_16));
    files.put("a.jsonl", JSON.getBytes(UTF_8));
    for (String ending : List.of("gz", "bz2", "xz", "zst", "lz4", "deflate", "zip")) {
      files.put("a.csv." + ending, ContainersTest.packed(ending, CSV.getBytes(UTF_8)));
    }
    files.put(
        "a.xlsx",
        ExcelTest.workbook(
            book -> ExcelTest.fill(book.newWorksheet("a"), row("id", "name"), row(1, "a"))));
    Schema schema = Schema.parse("id: long, name: string");
    ByteArrayOutputStream parquet = new ByteArrayOutputStream();
    Format.PARQUET.write(
        schema, BatchReader.of(List.of(Batch.of(schema, List.of(row(1L, "a"))))), parquet);
    files.put("a.parquet", parquet.toByteArray());
  }

  @Property(tries = 1500, seed = "20270103")
  void givesRowsOrAClearError(@ForAll Random random) throws IOException {
    List<String> names = List.copyOf(files.keySet());
    String name = names.get(random.nextInt(names.size()));
    boolean isPlain = name.matches("\\w\\.(csv|tsv|jsonl)");
    Object[] options =
        isPlain && random.nextBoolean()
            ? new Object[] {"badRows", Map.of("quarantine", "bad", "maxShare", 1)}
            : new Object[0];
    byte[] bytes = files.get(name);
    for (int count = 1 + random.nextInt(3); count > 0 && bytes.length > 0; count--) {
      bytes = damaged(bytes, random);
    }
    Path path = Files.createTempDirectory("damaged");
    TestFolder folder = new TestFolder(path);
    folder.write(name, bytes);
    try {
      List<List<Object>> rows =
          assertTimeoutPreemptively(Duration.ofSeconds(60), () -> folder.rows(name, options));
      if (name.matches(".*\\.(gz|bz2|xz|deflate|zip|xlsx)")) {
        assertThat(rows).as(name).isEqualTo(folder.rows(folder.write(name, files.get(name))));
      }
    } catch (MillraceException e) {
      assertThat(e)
          .hasMessageStartingWith("Cannot read ")
          .hasMessageMatching("(?s).*(" + name + "|column ').*");
    } finally {
      Location.of(path).delete();
    }
  }

  private static byte[] damaged(byte[] bytes, Random random) {
    int at = random.nextInt(bytes.length);
    int to = Math.min(bytes.length, at + 1 + random.nextInt(8));
    ByteArrayOutputStream changed = new ByteArrayOutputStream();
    changed.write(bytes, 0, at);
    switch (random.nextInt(6)) {
      case 0 -> to = bytes.length;
      case 1 -> changed.write(bytes, at, to - at + Math.min(bytes.length - to, 20));
      case 2 -> changed.write(MARKS.charAt(random.nextInt(MARKS.length())));
      case 3 -> {
        changed.write(MARKS.charAt(random.nextInt(MARKS.length())));
        to = at;
      }
      default -> {
        changed.write(bytes[at] ^ (1 << random.nextInt(8)));
        to = at + 1;
      }
    }
    changed.write(bytes, to, bytes.length - to);
    return changed.toByteArray();
  }
}
