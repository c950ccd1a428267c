package dev.millrace.runtime.source;

import static dev.millrace.runtime.source.TestFolder.row;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.spi.Source;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A file that other tools misread, with the right answer. */
record FileCase(
    String name,
    Map<String, ?> files,
    String schema,
    List<List<Object>> rows,
    List<Object> options) {
  /** A file's content is text or bytes. */
  FileCase(String name, Map<String, ?> files, String schema, List<List<Object>> rows) {
    this(name, files, schema, rows, List.of());
  }

  FileCase with(Object... given) {
    return new FileCase(name, files, schema, rows, List.of(given));
  }

  static List<FileCase> all() {
    String longCell = "x".repeat(100_000);
    List<List<Object>> zeros = new ArrayList<>(Collections.nCopies(20_000, row(0.0)));
    zeros.set(15_436, row(0.5));
    return List.of(
        csv(
            "words that others take for null",
            "code\nDE\nNA\nnull\nN/A\n*\n",
            "code: string",
            List.of(row("DE"), row("NA"), row("null"), row("N/A"), row("*"))),
        csv(
            "postcodes",
            "zip\n00701\n01002\n12345\n",
            "zip: string",
            List.of(row("00701"), row("01002"), row("12345"))),
        csv(
            "ids like dates, Y and N",
            "id,ok\n20240115,Y\n20240116,N\n",
            "id: long, ok: string",
            List.of(row(20240115L, "Y"), row(20240116L, "N"))),
        csv(
            "empty text and null",
            "id,note\n1,\"\"\n2,\n",
            "id: long, note: string",
            List.of(row(1L, ""), row(2L, null))),
        csv(
            "a late fraction",
            "n\n" + "0\n".repeat(15_436) + "0.5\n" + "0\n".repeat(4_563),
            "n: double",
            zeros),
        csv(
            "whole numbers with a point",
            "n\n12.0\n7.0\n",
            "n: double",
            List.of(row(12.0), row(7.0))),
        csv(
            "a 25-digit id",
            "id\n1234567890123456789012345\n7\n",
            "id: string",
            List.of(row("1234567890123456789012345"), row("7"))),
        csv(
            "a decimal comma",
            "name;price\ntea;1,5\n",
            "name: string, price: double",
            List.of(row("tea", 1.5))),
        csv(
            "day first",
            "day\n31/01/2024\n01/02/2024\n",
            "day: date",
            List.of(row(LocalDate.of(2024, 1, 31)), row(LocalDate.of(2024, 2, 1)))),
        csv(
            "a title and empty rows",
            "Cities of Italy\n\ncity,pop\nRome,3\n\n,\n\n",
            "city: string, pop: long",
            List.of(row("Rome", 3L))),
        new FileCase(
            "columns in another order",
            Map.of("a.csv", "city,pop\nRome,3\n", "b.csv", "POP;City\n1;Milan\n"),
            "city: string, pop: long",
            List.of(row("Rome", 3L), row("Milan", 1L))),
        csv(
            "quotes, line breaks and a long cell",
            "a,b\n\"say \"\"hi\"\"\nnow\"," + longCell + "\n",
            "a: string, b: string",
            List.of(row("say \"hi\"\nnow", longCell))),
        csv("a header and no rows", "a,b\n", "a: string, b: string", List.of()),
        csv(
            "one column with a space in its name",
            " unit price \n2\n",
            "`unit price`: long",
            List.of(row(2L))),
        csv(
            "no leading zero, and month names",
            "n,day\n.5,Mar 7 2021\n",
            "n: double, day: date",
            List.of(row(0.5, LocalDate.of(2021, 3, 7)))),
        new FileCase(
            "files that are not data",
            Map.of(
                "a.csv",
                "n\n1\n",
                ".hidden",
                "x",
                "_SUCCESS",
                "",
                "x.csv.tmp",
                "n\n2\n",
                "~$a.csv",
                "?"),
            "n: long",
            List.of(row(1L))),
        csv(
            "the ends of long",
            "n\n9223372036854775807\n-9223372036854775808\n",
            "n: long",
            List.of(row(Long.MAX_VALUE), row(Long.MIN_VALUE))),
        csv(
            "times with and without a zone",
            "at,local\n2024-01-31T10:00:00.000001+05:30,2024-01-31 10:00\n",
            "at: timestamp, local: timestamp_ntz",
            List.of(
                row(
                    Instant.parse("2024-01-31T04:30:00.000001Z"),
                    LocalDateTime.of(2024, 1, 31, 10, 0)))),
        new FileCase(
            "partition folders",
            Map.of(
                "year=2024/at=09%3A30/a.csv",
                "n\n1\n", "year=2025/at=__HIVE_DEFAULT_PARTITION__/a.csv", "n\n2\n"),
            "n: long, year: long, at: string",
            List.of(row(1L, 2024L, "09:30"), row(2L, 2025L, null))),
        new FileCase(
            "nested JSON",
            Map.of(
                "a.jsonl",
                "{\"id\":1,\"tags\":[\"a\",null],\"at\":{\"x\":1}}\n{\"at\":{\"y\":true,\"x\":0.5},\"ID\":2}\n"),
            "id: long, tags: array<string>, at: struct<x: double, y: boolean>",
            List.of(row(1L, row("a", null), row(1.0, null)), row(2L, null, row(0.5, true)))));
  }

  static FileCase csv(String name, String text, String schema, List<List<Object>> rows) {
    return new FileCase(name, Map.of("a.csv", text), schema, rows);
  }

  Source readIn(Path folder) {
    TestFolder target = new TestFolder(folder);
    files.forEach(
        (path, content) ->
            target.write(
                "data/" + path,
                content instanceof String text ? text.getBytes(UTF_8) : (byte[]) content));
    return target.read("data", options.toArray());
  }

  @Override
  public String toString() {
    return name;
  }
}
