package dev.millrace.runtime.source.parquet;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.MillraceException;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.spi.Source;
import dev.millrace.runtime.parquet.ParquetSources;
import dev.millrace.runtime.source.column.Column;
import dev.millrace.runtime.source.column.ColumnNames;
import dev.millrace.runtime.source.column.DecidedSource;
import dev.millrace.runtime.source.column.Evidence;
import dev.millrace.runtime.source.column.Inference;
import dev.millrace.runtime.source.column.PathColumns;
import dev.millrace.runtime.source.file.InParallel;
import dev.millrace.runtime.source.file.ListedFile;
import dev.millrace.runtime.source.option.SourceException;
import dev.millrace.runtime.source.option.SourceOptions;
import dev.millrace.runtime.storage.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives Parquet files one schema, with the columns of their paths. */
public final class ParquetFolder {
  private static final List<Type> WHOLE_NUMBERS =
      List.of(Type.BYTE, Type.SHORT, Type.INT, Type.LONG);

  private ParquetFolder() {}

  public static DecidedSource read(
      String alias, List<ListedFile> files, SourceOptions options, List<Column> earlier) {
    List<Schema> footers = InParallel.map(files, file -> footer(alias, file));
    ColumnNames names = new ColumnNames(alias, earlier);
    Map<String, Type> types = Column.byName();
    for (int file = 0; file < files.size(); file++) {
      Location location = files.get(file).entry().location();
      names.addFile(location.toString(), footers.get(file).names());
      for (Field field : footers.get(file).fields()) {
        Column before = names.earlier(field.name());
        Type fixed =
            Optional.ofNullable(options.declaredType(field.name()))
                .orElse(before == null ? null : before.type());
        Type known = fixed != null ? fixed : types.getOrDefault(field.name(), field.type());
        Type wider = wider(known, field.type());
        if (wider == null || (fixed != null && !wider.equals(fixed))) {
          throw new SourceException(
              alias,
              location
                  + " has the column '"
                  + field.name()
                  + "' as "
                  + field.type()
                  + ", which does not fit "
                  + known
                  + ", its type in "
                  + (options.declaredType(field.name()) == null
                      ? "earlier files."
                          + (wider == null
                              ? ""
                              : " Declare it as " + wider + " in the option 'schema'.")
                      : "the option 'schema'."));
        }
        types.put(field.name(), wider);
      }
    }
    List<Inference.Sample> samples = new ArrayList<>();
    for (int index = 0; index < files.size(); index++) {
      ListedFile file = files.get(index);
      refuseHalfStoredPartitions(alias, file, footers.get(index), types);
      Evidence folders = new Evidence();
      names.addAll(PathColumns.examine(file, folders, types::containsKey, options).keySet());
      samples.add(new Inference.Sample(file.entry().location().toString(), folders, false));
    }
    names.requireDeclared(options);
    Inference inference = new Inference(alias, options, samples);
    List<Column> columns = new ArrayList<>();
    for (String name : names.names()) {
      Type type = types.get(name);
      if (type == null) {
        inference.decide(name, names.earlier(name));
      }
      columns.add(
          type == null
              ? inference.columns().get(inference.columns().size() - 1)
              : Column.of(name, type));
    }
    Map<Location.Entry, List<@Nullable Object>> constants = new LinkedHashMap<>();
    for (int file = 0; file < files.size(); file++) {
      constants.put(
          files.get(file).entry(), constants(alias, files.get(file), file, inference, options));
    }
    List<String> constantColumns =
        PathColumns.withFileColumn(alias, inference.columns(), options).names();
    Source source =
        ParquetSources.read(
            alias,
            PathColumns.withFileColumn(alias, columns, options),
            List.copyOf(constants.keySet()),
            constantColumns,
            entry -> requireNonNull(constants.get(entry)));
    return new DecidedSource(source, columns);
  }

  /** A column that some files store is read from the files, and would be null in this one. */
  private static void refuseHalfStoredPartitions(
      String alias, ListedFile file, Schema own, Map<String, Type> stored) {
    file.partitions()
        .forEach(
            (name, value) -> {
              if (stored.containsKey(name) && !own.contains(name) && value != null) {
                throw new SourceException(
                    alias,
                    file.entry().location()
                        + " has the column '"
                        + name
                        + "' only in its folder's name, while other files store it. Read the two kinds as two sources, with globs.");
              }
            });
  }

  private static Schema footer(String alias, ListedFile file) {
    try {
      return ParquetSources.schema(file.entry());
    } catch (MillraceException e) {
      throw new SourceException(alias, String.valueOf(e.getMessage()), e);
    }
  }

  private static List<@Nullable Object> constants(
      String alias, ListedFile file, int index, Inference inference, SourceOptions options) {
    Map<String, @Nullable String> folders = Column.byName();
    folders.putAll(file.partitions());
    List<@Nullable Object> values = new ArrayList<>();
    for (Column shared : inference.columns()) {
      Column own = Objects.requireNonNullElse(inference.columnIn(index, shared.name()), shared);
      values.add(PathColumns.value(alias, file, own, folders.get(shared.name()), options));
    }
    if (options.fileColumn() != null) {
      values.add(file.relativePath());
    }
    return values;
  }

  /** A type for the values of both, or null. Reading fails on a long that a double would round. */
  private static @Nullable Type wider(Type left, Type right) {
    if (left.equals(right) || right.equals(Type.NULL)) {
      return left;
    } else if (left.equals(Type.NULL)) {
      return right;
    } else if (left.kind().isIntegral() && right.kind().isIntegral()) {
      return WHOLE_NUMBERS.get(Math.max(WHOLE_NUMBERS.indexOf(left), WHOLE_NUMBERS.indexOf(right)));
    } else if (Stream.of(left.kind(), right.kind())
        .allMatch(kind -> kind.isFloating() || kind.isIntegral())) {
      // pandas writes whole numbers as doubles in the files where one is missing.
      return Type.DOUBLE;
    } else if (left instanceof Type.Decimal one && right instanceof Type.Decimal other) {
      int scale = Math.max(one.scale(), other.scale());
      int precision =
          scale + Math.max(one.precision() - one.scale(), other.precision() - other.scale());
      return precision > Type.Decimal.MAX_PRECISION ? null : Type.decimal(precision, scale);
    } else if (left instanceof Type.ArrayOf one && right instanceof Type.ArrayOf other) {
      Type element = wider(one.element(), other.element());
      return element == null ? null : Type.array(element);
    } else if (left instanceof Type.Struct one && right instanceof Type.Struct other) {
      return widerStruct(one, other);
    }
    return null;
  }

  private static @Nullable Type widerStruct(Type.Struct left, Type.Struct right) {
    Schema known = new Schema(left.fields());
    List<Field> fields = new ArrayList<>(left.fields());
    for (Field field : right.fields()) {
      int index = known.indexOf(field.name());
      Type type = index < 0 ? field.type() : wider(known.type(index), field.type());
      if (type == null) {
        return null;
      } else if (index < 0) {
        fields.add(field);
      } else {
        fields.set(index, new Field(known.field(index).name(), type));
      }
    }
    return new Type.Struct(fields);
  }
}
