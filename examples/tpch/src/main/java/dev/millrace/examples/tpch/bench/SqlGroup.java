package dev.millrace.examples.tpch.bench;

import dev.millrace.examples.tpch.Tpch;
import dev.millrace.runtime.Millrace;
import dev.millrace.runtime.export.Format;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The TPC-H queries as their standard text, beside the same queries as hand-written frames. */
public final class SqlGroup {
  private static final int HEAP = 4;
  private static final Goal GOAL = Goal.within(1.1);

  private SqlGroup() {}

  static void run(Harness harness) throws Exception {
    for (String engine : List.of("local", "spark")) {
      Measurements both =
          harness.java(SqlGroup.class, HEAP, harness.inputs().tables(), engine).measurements();
      double text = 0;
      double frames = 0;
      for (String query : Tpch.QUERIES) {
        harness
            .report()
            .compare(
                "TPC-H " + query + " in SQL, " + engine,
                both.get(query + " sql"),
                "as frames",
                both.get(query),
                Goal.NONE);
        text += both.get(query + " sql").seconds();
        frames += both.get(query).seconds();
      }
      harness
          .report()
          .compare(
              "22 TPC-H queries in SQL, " + engine,
              new Measurement(text, Digest.NONE),
              "as frames",
              new Measurement(frames, Digest.NONE),
              GOAL);
    }
  }

  /** Arguments: the folder of tables, and the engine. The two forms take turns to go first. */
  public static void main(String[] arguments) throws Exception {
    Path tables = Path.of(arguments[0]);
    try (Millrace frames = Tpch.over(tables, Format.PARQUET).engine(arguments[1]).build();
        Millrace sql = Tpch.inSql(tables, Format.PARQUET).engine(arguments[1]).build()) {
      List<Millrace> forms = new ArrayList<>(List.of(frames, sql));
      forms.forEach(MillraceQueries::startEngine);
      for (String query : Tpch.QUERIES) {
        for (Millrace form : forms) {
          MillraceQueries.measure(form, query, form.equals(sql) ? query + " sql" : query);
        }
        Collections.reverse(forms);
      }
    }
  }
}
