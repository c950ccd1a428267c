package dev.millrace.runtime.parquet;

import dev.millrace.api.MillraceException;
import dev.millrace.api.batch.IntVector;
import dev.millrace.api.batch.LongVector;
import dev.millrace.api.batch.Micros;
import dev.millrace.api.batch.Vector;
import dev.millrace.api.frame.Type;
import java.time.LocalDate;
import java.util.Map;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Which of a file's columns Spark wrote in its old, part Julian calendar. Early values in those
 * mean other days, by rules that depend on the writer's time zone, so they are refused.
 */
record LegacyCalendar(boolean inDateTimes, boolean inInt96) {

  private static final LocalDate FIRST_SAFE_DATE = LocalDate.of(1582, 10, 15);
  private static final LocalDate FIRST_SAFE_TIMESTAMP = LocalDate.of(1900, 1, 1);

  static LegacyCalendar of(Map<String, String> metadata) {
    String version = metadata.get("org.apache.spark.version");
    if (version == null) {
      return new LegacyCalendar(false, false);
    }
    return new LegacyCalendar(
        version.compareTo("3.0.0") < 0 || metadata.containsKey("org.apache.spark.legacyDateTime"),
        version.compareTo("3.1.0") < 0 || metadata.containsKey("org.apache.spark.legacyINT96"));
  }

  void requireUnambiguous(PrimitiveType stored, Vector values) {
    Type.Kind kind = values.type().kind();
    boolean isLegacy =
        stored.getPrimitiveTypeName() == PrimitiveTypeName.INT96 ? inInt96 : inDateTimes;
    if (!isLegacy || (kind != Type.Kind.DATE && kind != Type.Kind.TIMESTAMP)) {
      return;
    }
    LocalDate first = kind == Type.Kind.DATE ? FIRST_SAFE_DATE : FIRST_SAFE_TIMESTAMP;
    long firstDay = first.toEpochDay();
    for (int row = 0; row < values.size(); row++) {
      long day =
          values instanceof IntVector days
              ? days.values()[row]
              : Math.floorDiv(((LongVector) values).values()[row], Micros.PER_DAY);
      if (day < firstDay) {
        throw new MillraceException(
            "column '"
                + stored.getName()
                + "' holds a value before "
                + first
                + " in the legacy calendar of Spark 2. Write the file again with Spark 3.1 or later, with its rebase modes set to CORRECTED");
      }
    }
  }
}
