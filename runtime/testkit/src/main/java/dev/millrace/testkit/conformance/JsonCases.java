package dev.millrace.testkit.conformance;

import static dev.millrace.api.frame.Functions.array;
import static dev.millrace.api.frame.Functions.col;
import static dev.millrace.api.frame.Functions.fromJson;
import static dev.millrace.api.frame.Functions.getJsonObject;
import static dev.millrace.api.frame.Functions.struct;
import static dev.millrace.api.frame.Functions.toJson;

import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Type;

/** Reading and writing JSON. */
final class JsonCases extends Topic {
  private static final Expr JSON = col("json");

  @Override
  void define() {
    over(
            "json: string",
            of(json("{'id': 1, 'tags': ['a', 2], 'at': '2024-01-31T10:00:00+01:00', 'other': {}}")),
            of(json("{'id': 'x', 'ID': 2, 'tags': []}")),
            of(json("{'id': 1")),
            of(""),
            of((Object) null))
        .expect(
            fromJson(JSON, "struct<id:int,tags:array<string>,at:timestamp>"),
            "struct<id:int,tags:array<string>,at:timestamp>",
            of(1, of("a", "2"), "2024-01-31T09:00"),
            of(null, of(), null),
            of(null, null, null),
            null,
            null)
        .expect(getJsonObject(JSON, "$.id"), "string", "1", "x", null, null, null)
        .expect(getJsonObject(JSON, "$['tags'][0]"), "string", "a", null, null, null, null)
        .expect(getJsonObject(JSON, "$.tags"), "string", json("['a',2]"), "[]", null, null, null);
    over("json: string", of(json("[{'n': 1.25}, {'n': 2}]")), of(json("{'n': 3}")), of("7"))
        .expect(
            fromJson(JSON, Type.parse("array<struct<n:decimal(2,1)>>")),
            "array<struct<n:decimal(2,1)>>",
            of(of("1.3"), of(2)),
            of(of(3)),
            null)
        .expect(getJsonObject(JSON, "$[*].n"), "string", "[1.25,2]", null, null);
    over(
            "json: string",
            of(json("{'a': 1, 'b': null, 'a': 3}")),
            of(json("{'a': 'x', 'b': 2}")),
            of("[]"))
        .expect(
            fromJson(JSON, "map<string,int>"),
            "map<string,int>",
            of("a", 3, "b", null),
            null,
            null);
    over(
            "text: string, x: double, day: date, at: timestamp, pairs: map<int,decimal(4,2)>",
            of(
                "say \"é\"\n",
                NAN,
                "2024-01-31",
                "2024-01-31T10:00:00.123456",
                of(1, "0.50", 2, null)),
            of(null, 1, null, null, null))
        .expect(
            toJson(struct("text", "x", "day", "at")),
            "string",
            json(
                "{'text':'say \\'é\\'\\n','x':'NaN','day':'2024-01-31','at':'2024-01-31T10:00:00.123Z'}"),
            json("{'x':1.0}"))
        .expect(toJson(col("pairs")), "string", json("{'1':0.50,'2':null}"), null)
        .expect(toJson(array(col("day"))), "string", json("['2024-01-31']"), "[null]");
  }

  private static String json(String withSingleQuotes) {
    return withSingleQuotes.replace('\'', '"');
  }
}
