package dev.millrace.sql.statement;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Arguments;
import dev.millrace.api.Check;
import dev.millrace.api.CodeText;
import dev.millrace.api.DatasetName;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.api.frame.Evaluator;
import dev.millrace.api.frame.Frame;
import dev.millrace.sql.query.Query;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Literals;
import dev.millrace.sql.syntax.Mistakes;
import dev.millrace.sql.syntax.TableName;
import dev.millrace.sql.syntax.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CommentSpecContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExpressionPropertyListContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierCommentListContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PartitionFieldContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PartitionFieldListContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PropertyListContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableElementListContext;

/** Collects one statement's clauses into a transform. */
final class View {
  enum Kind {
    MATERIALIZED,
    STREAMING,
    UNSTORED
  }

  private final List<String> name;
  private final Kind kind;
  private final ParserRuleContext statement;
  private final QueryContext syntax;
  private final TransformBuilder builder;
  private final Properties properties = new Properties();
  private final Constraints constraints = new Constraints();
  private final List<String> partitionBy = new ArrayList<>();
  private final List<String> columnNames = new ArrayList<>();

  View(List<String> name, Kind kind, ParserRuleContext statement, QueryContext query) {
    this.name = name;
    this.kind = kind;
    this.statement = statement;
    this.syntax = query;
    this.builder = TransformDefinition.builder(String.join(".", name));
  }

  void elements(TableElementListContext elements) {
    elements.tableElement().forEach(constraints::add);
  }

  void clause(ParserRuleContext clause) {
    if (clause instanceof CommentSpecContext comment) {
      builder.description(Literals.text(comment.stringLit()));
    } else if (clause instanceof PropertyListContext list) {
      properties.add(list);
    } else if (clause instanceof IdentifierCommentListContext columns) {
      columns
          .identifierComment()
          .forEach(column -> columnNames.add(Identifiers.name(column.identifier())));
    } else if (clause instanceof PartitionFieldListContext fields) {
      fields.fields.forEach(field -> partitionBy.add(partitionColumn(field)));
    } else if (clause instanceof ExpressionPropertyListContext) {
      throw Mistakes.unsupported(clause, "OPTIONS");
    } else {
      throw Mistakes.unsupported(clause);
    }
  }

  TransformDefinition build() {
    Query query = new Query(syntax);
    List<TableName> tables = query.tables();
    Optional<TableName> stream = tables.stream().filter(TableName::stream).findFirst();
    if (kind != Kind.STREAMING && stream.isPresent()) {
      throw stream
          .get()
          .mistake("a view reads whole tables. Leave out STREAM, or write CREATE STREAMING TABLE");
    } else if (kind == Kind.STREAMING && stream.isEmpty()) {
      throw Mistakes.at(
          syntax,
          "a streaming table needs a table after STREAM, as in FROM STREAM raw_orders. Or write CREATE MATERIALIZED VIEW");
    }
    Inputs inputs = new Inputs(tables, constraints.parents());
    inputs.specs().forEach(builder::input);
    if (stream.isPresent()) {
      builder.incremental(properties.incremental());
    }
    if (kind != Kind.UNSTORED) {
      String alias = String.join("/", name);
      builder.output(properties.store(new DatasetName(alias), partitionBy));
      constraints
          .descriptions()
          .forEach((column, text) -> builder.describeColumn(alias, column, text));
    }
    List<String> parameters = List.copyOf(query.parameters());
    parameters.forEach(
        parameter -> builder.param(parameter, String.class, properties.defaultOf(parameter)));
    List<Check> checks = constraints.checks(inputs).stream().map(properties::withAction).toList();
    if (!checks.isEmpty()) {
      builder.checks(checks);
    }
    properties.finish(builder);
    String tokens = columnNames + " " + Trees.withoutLayout(syntax);
    return builder
        .compute(
            new CodeText(Mistakes.place(statement.getStart()), tokens, query.usesClock()),
            arguments -> compute(query, inputs, parameters, arguments))
        .build();
  }

  private Frame compute(Query query, Inputs inputs, List<String> parameters, Arguments arguments) {
    Map<String, Frame> frames = new LinkedHashMap<>();
    inputs.specs().forEach(input -> frames.put(input.name(), arguments.frame(input.name())));
    Map<String, String> values = new HashMap<>();
    parameters.forEach(
        parameter -> values.put(parameter, arguments.param(parameter, String.class)));
    Evaluator evaluator =
        frames.values().stream()
            .map(Frame::evaluator)
            .findFirst()
            .orElse(
                plan -> {
                  throw new IllegalStateException("The runtime evaluates what a transform returns");
                });
    Frame result =
        query.over(table -> requireNonNull(frames.get(inputs.nameOf(table))), values, evaluator);
    if (!columnNames.isEmpty() && columnNames.size() != result.schema().size()) {
      throw Mistakes.at(
          statement,
          "there are " + columnNames.size() + " names for " + result.schema().size() + " columns");
    }
    return columnNames.isEmpty() ? result : result.toDF(columnNames.toArray(String[]::new));
  }

  private static String partitionColumn(PartitionFieldContext field) {
    if (!field.getStart().equals(field.getStop())) {
      throw Mistakes.at(
          field, "PARTITIONED BY takes the names of the query's columns, and nothing else");
    }
    return Identifiers.name(field);
  }
}
