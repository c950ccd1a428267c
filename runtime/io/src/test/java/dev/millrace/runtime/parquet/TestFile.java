package dev.millrace.runtime.parquet;

import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.plan.ScalarFunction;
import dev.millrace.api.plan.Term;
import dev.millrace.api.spi.ScanRequest;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes Parquet files with parquet-java's own writer. */
public final class TestFile {
  private final MessageType columns;
  private final List<Group> rows = new ArrayList<>();
  private Consumer<ExampleParquetWriter.Builder> settings = writer -> {};

  /** The columns in Parquet's own notation, such as {@code optional int64 id;}. */
  public TestFile(String columns) {
    this.columns = MessageTypeParser.parseMessageType("message row {" + columns + "}");
  }

  public TestFile with(Consumer<ExampleParquetWriter.Builder> more) {
    settings = settings.andThen(more);
    return this;
  }

  /** Physical values. A list is a group, and for a repeated field its occurrences. */
  public TestFile row(Object... values) {
    Group row = new SimpleGroup(columns);
    fill(row, Arrays.asList(values));
    rows.add(row);
    return this;
  }

  public Path writeTo(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    ExampleParquetWriter.Builder builder =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(new PlainParquetConfiguration())
            .withType(columns);
    settings.accept(builder);
    try (ParquetWriter<Group> writer = builder.build()) {
      for (Group row : rows) {
        writer.write(row);
      }
    }
    return file;
  }

  static Location.Entry entry(Path file) throws IOException {
    return Location.of(file).stat().orElseThrow();
  }

  public static Source source(Path file) throws IOException {
    return source(file, new FileColumns(entry(file)).schema());
  }

  static Source source(Path file, Schema schema) throws IOException {
    return ParquetSources.read(
        "test", schema, List.of(entry(file)), List.of(), entry -> List.of(), name -> false);
  }

  /** The first column of the rows that a scan with this filter reads. */
  public static List<Object> scanned(Source source, Term filter) {
    return source.splits(new ScanRequest(List.of(0), List.of(filter))).stream()
        .flatMap(split -> split.open().toRows().stream())
        .map(row -> row.get(0))
        .toList();
  }

  /** A function of a column and of values of the column's type. */
  public static Term test(Source source, String column, ScalarFunction function, Object... values) {
    Term tested = Term.Column.of(source.schema(), source.schema().indexOf(column));
    Stream<Term> literals =
        Arrays.stream(values).map(value -> new Term.Literal(value, tested.type()));
    return new Term.Call(
        function, Stream.concat(Stream.of(tested), literals).toList(), Type.BOOLEAN);
  }

  private static void fill(Group group, List<?> values) {
    for (int field = 0; field < values.size(); field++) {
      Object value = values.get(field);
      if (group
          .getType()
          .getType(field)
          .isRepetition(org.apache.parquet.schema.Type.Repetition.REPEATED)) {
        for (Object occurrence : (List<?>) value) {
          add(group, field, occurrence);
        }
      } else if (value != null) {
        add(group, field, value);
      }
    }
  }

  private static void add(Group group, int field, Object value) {
    if (value instanceof List<?> values) {
      fill(group.addGroup(field), values);
      return;
    }
    switch (group.getType().getType(field).asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> group.add(field, (Boolean) value);
      case INT32 -> group.add(field, (Integer) value);
      case INT64 -> group.add(field, (Long) value);
      case FLOAT -> group.add(field, (Float) value);
      case DOUBLE -> group.add(field, (Double) value);
      default ->
          group.add(
              field,
              value instanceof String text
                  ? Binary.fromString(text)
                  : Binary.fromConstantByteArray((byte[]) value));
    }
  }
}
