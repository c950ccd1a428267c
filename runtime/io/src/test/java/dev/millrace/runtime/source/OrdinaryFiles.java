package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.FileCase.csv;
import static dev.millrace.runtime.source.TestFolder.row;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.parquet.TestFile;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Files as spreadsheets, reports, databases and other frameworks write them, with the right rows.
 */
final class OrdinaryFiles {
  private static final String CITY = "city,n\nKöln,1\n";

  private OrdinaryFiles() {}

  static List<FileCase> all() throws IOException {
    return Stream.of(values(), dialects(), containers(), parquet()).flatMap(List::stream).toList();
  }

  private static FileCase file(
      String name, String file, Object content, String schema, List<List<Object>> rows) {
    return new FileCase(name, Map.of(file, content), schema, rows);
  }

  private static List<FileCase> values() {
    LocalDate day = LocalDate.of(2024, 1, 31);
    return List.of(
        csv(
            "choices beside a price",
            "pick,price\n\"1,2\",9.5\n\"1,20\",3\n",
            "pick: string, price: double",
            List.of(row("1,2", 9.5), row("1,20", 3.0))),
        csv(
            "more digits than a double has",
            "n\n712345000000001631.441\n2.5\n",
            "n: decimal(38,3)",
            List.of(row(new BigDecimal("712345000000001631.441")), row(new BigDecimal("2.500")))),
        csv(
            "null words among numbers and dates",
            "n,day,code\n950,N/A,DE\nNA,2024-01-31,NA\n#N/A,NULL,null\n3800,\\N,FR\n",
            "n: long, day: date, code: string",
            List.of(
                row(950L, null, "DE"),
                row(null, day, "NA"),
                row(null, null, "null"),
                row(3800L, null, "FR"))),
        csv(
            "amounts",
            "a,b,c\n$6.40,(12.50),12.5-\n$7,(1.00),3.5-\n",
            "a: double, b: double, c: double",
            List.of(row(6.4, -12.5, -12.5), row(7.0, -1.0, -3.5))),
        csv(
            "dollars of a country",
            "a;b;c\nR$ 6,40;US$7;A$1\n-R$ 1.234,50;(US$2);B$2\n",
            "a: double, b: long, c: string",
            List.of(row(6.4, 7L, "A$1"), row(-1234.5, -2L, "B$2"))),
        csv(
                "declared nanoseconds",
                "at\n2024-01-31T10:00:00.123456789Z\n",
                "at: timestamp",
                List.of(row(Instant.parse("2024-01-31T10:00:00.123456Z"))))
            .with("schema", "at: timestamp"),
        file(
            "keys that differ in letter case",
            "a.jsonl",
            "{\"e\":\"kline\",\"E\":1,\"k\":[{\"t\":1,\"T\":2,\"E\":3}]}\n{\"E\":2}\n",
            "e: string, E_2: long, k: array<struct<t: long, T_2: long, E: long>>",
            List.of(row("kline", 1L, List.of(row(1L, 2L, 3L))), row(null, 2L, null))),
        new FileCase(
            "an empty partition value",
            Map.of("key=/a.csv", "n\n1\n", "key=__HIVE_DEFAULT_PARTITION__/a.csv", "n\n2\n"),
            "n: long, key: string",
            List.of(row(1L, ""), row(2L, null))),
        new FileCase(
            "empty part files",
            Map.of("0.csv", "", "1.csv", "n\n1\n", "2.csv", "\n", "3.json", "\n"),
            "n: long",
            List.of(row(1L))));
  }

  private static List<FileCase> dialects() throws IOException {
    List<List<Object>> two = List.of(row(1L, "ann"), row(2L, "bob"));
    String people = "id: long, name: string";
    List<List<Object>> late = new ArrayList<>(Collections.nCopies(500, row(1L, "C:\\new")));
    late.add(row(2L, "27\""));
    return List.of(
        file(
            "stray quotes in a TSV",
            "a.tsv",
            "id\tname\n1\ta\n2\t\"Unfinished\n3\tb\n4\t12\"\n5\tc\n",
            people,
            List.of(
                row(1L, "a"),
                row(2L, "\"Unfinished"),
                row(3L, "b"),
                row(4L, "12\""),
                row(5L, "c"))),
        file(
            "a quotation in a TSV",
            "a.tsv",
            "id\tname\n1\t\"Hi\" she said\n",
            people,
            List.of(row(1L, "\"Hi\" she said"))),
        file(
            "a quoted line break in a TSV",
            "a.tsv",
            "id\tname\n1\t\"a\nb\"\n",
            people,
            List.of(row(1L, "a\nb"))),
        csv(
            "Spark's escapes",
            "id,name\n1,\"a 27\\\" screen\"\n2,\"a\\\\b,c\"\n",
            people,
            List.of(row(1L, "a 27\" screen"), row(2L, "a\\b,c"))),
        csv(
            "Spark's escapes, far down",
            "id,name\n" + "1,C:\\new\n".repeat(500) + "2,\"27\\\"\"\n",
            people,
            late),
        csv(
            "backslashes that escape nothing",
            "id,name\n1,\"C:\\new\\\"\n",
            people,
            List.of(row(1L, "C:\\new\\"))),
        file(
            "a MySQL dump",
            "a.tsv",
            "id\tname\n1\t\\N\n2\ta\\\nb\\\tc\\\\\n3\t\n4\t\"x\" y\n5\t\\\\N\n",
            people,
            List.of(
                row(1L, null),
                row(2L, "a\nb\tc\\"),
                row(3L, ""),
                row(4L, "\"x\" y"),
                row(5L, "\\N"))),
        csv(
            "a MySQL dump with commas",
            "id,name\n1,\\N\n2,\"a\\\nb \\\"c\\\"\"\n",
            people,
            List.of(row(1L, null), row(2L, "a\nb \"c\""))),
        file("a PostgreSQL dump", "a.tsv", "1\ta\\nb\\tc\n", people, List.of(row(1L, "a\nb\tc")))
            .with("escape", "\\", "header", false, "schema", people),
        csv(
            "apostrophes for quotes",
            "'id','name'\n1,'a, ''b'' c'\n",
            people,
            List.of(row(1L, "a, 'b' c"))),
        csv("quoting turned off", "id,name\n1,\"a\"\n", people, List.of(row(1L, "\"a\"")))
            .with("quote", "none"),
        csv(
            "psql's table",
            " id | name \n----+------\n  1 | ann\n  2 | bob\n(2 rows)\n\n",
            people,
            two),
        csv(
            "sqlcmd's table",
            "id,name\r\n--,----\r\n1,ann\r\n2,bob\r\n\r\n(2 rows affected)\r\n",
            people,
            two),
        csv(
                "a stated footer",
                "id,name\n1,ann\n2,bob\n,\nSource: our books,\nPage 1\n\n",
                people,
                two)
            .with("footerRows", 2),
        csv("short rows", "id,name\n1\n2,bob\n", people, List.of(row(1L, null), row(2L, "bob")))
            .with("shortRows", "pad"),
        csv(
            "an empty line in one column",
            "n\r\n1\r\n\r\n2\r\n\r\n",
            "n: long",
            List.of(row(1L), row((Object) null), row(2L))),
        csv(
            "numbered columns",
            "team,0,1,2\nred,0.5,0.25,1.0\n",
            "team: string, `0`: double, `1`: double, `2`: double",
            List.of(row("red", 0.5, 0.25, 1.0))),
        file(
                "lines",
                "app.log.gz",
                ContainersTest.packed("gz", "one\r\n\n\"two, 3".getBytes(UTF_8)),
                "path: string, line: long, text: string",
                List.of(
                    row("app.log.gz", 1L, "one"),
                    row("app.log.gz", 2L, ""),
                    row("app.log.gz", 3L, "\"two, 3")))
            .with("format", "text"));
  }

  private static List<FileCase> containers() throws IOException {
    Map<String, byte[]> files =
        Map.of(
            "a.csv", CITY.getBytes(StandardCharsets.UTF_16),
            "a.zip", ContainersTest.packed("zip", CITY.getBytes(UTF_8)),
            "a.csv.zst", ContainersTest.packed("zst", CITY.getBytes(UTF_8)),
            "a.xlsx",
                ExcelTest.workbook(
                    book ->
                        ExcelTest.fill(
                            book.newWorksheet("Cities"), row("city", "n"), row("Köln", 1))));
    return List.of(
        new FileCase(
            "UTF-16, zip, Zstandard and Excel",
            files,
            "city: string, n: long",
            Collections.nCopies(4, row("Köln", 1L))));
  }

  private static List<FileCase> parquet() throws IOException {
    return List.of(
        new FileCase(
            "Parquet with a time, and NaN before text",
            Map.of(
                "1.parquet",
                    bytes(
                        new TestFile(
                                "required int32 opens (TIME(MILLIS,true)); optional double note;")
                            .row(34_200_000, Double.NaN)),
                "2.parquet",
                    bytes(
                        new TestFile(
                                "required int32 opens (TIME(MILLIS,true)); optional binary note (STRING);")
                            .row(0, "shut"))),
            "opens: string, note: string",
            List.of(row("09:30:00", null), row("00:00:00", "shut"))),
        file(
                "declared nanoseconds in Parquet",
                "a.parquet",
                bytes(new TestFile("required int64 at (TIMESTAMP(NANOS,true));").row(-1_001L)),
                "at: timestamp",
                List.of(row(Instant.EPOCH.minusNanos(2_000))))
            .with("schema", "at: timestamp"));
  }

  private static byte[] bytes(TestFile file) throws IOException {
    Path folder = Files.createTempDirectory("parquet");
    try {
      return Files.readAllBytes(file.writeTo(folder.resolve("a.parquet")));
    } finally {
      Location.of(folder).delete();
    }
  }
}
