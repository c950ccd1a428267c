package dev.millrace.runtime.code;

import dev.millrace.api.frame.Schema;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a portable plan computes, apart from how it was written. A column that nothing reads, the
 * names in between and the split into projections leave no trace in it.
 *
 * @param rows a hash of how the rows are chosen
 * @param columns for each column, a hash of how its values are computed
 */
public record PlanHash(String rows, List<String> columns) {
  /** An input's rows, whose columns count by their names. */
  public static PlanHash ofInput(String origin, Schema schema) {
    return new PlanHash(
        origin,
        schema.fields().stream()
            // Plans read a struct's fields by position, so there the type counts too.
            .map(
                field ->
                    Digest.of(
                        List.of(
                            field.name(),
                            field.type().kind().isNested() ? field.type().toString() : "")))
            .toList());
  }

  /** These rows, read through something that {@code origin} describes. */
  public PlanHash through(String origin) {
    return new PlanHash(Digest.of(List.of(origin, rows)), columns);
  }

  /** One hash of these rows under the names of {@code schema}. */
  public String named(Schema schema) {
    Digest digest = new Digest().add(rows);
    IntStream.range(0, columns.size())
        .forEach(index -> digest.add(schema.field(index).name()).add(columns.get(index)));
    return digest.finish();
  }
}
