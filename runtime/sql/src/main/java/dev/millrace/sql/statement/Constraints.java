package dev.millrace.sql.statement;

import dev.millrace.api.Check;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Schema;
import dev.millrace.sql.expression.FrameEnvironment;
import dev.millrace.sql.expression.Translator;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Literals;
import dev.millrace.sql.syntax.Mistakes;
import dev.millrace.sql.syntax.TableName;
import dev.millrace.sql.syntax.Trees;
import dev.millrace.sql.syntax.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseLexer;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CheckConstraintContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColDefinitionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColDefinitionOptionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColumnConstraintDefinitionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ConstraintCharacteristicContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierListContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ReferenceSpecContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableConstraintDefinitionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableElementContext;
import org.jspecify.annotations.Nullable;

/** Turns the columns and constraints in a statement's brackets into checks. */
final class Constraints {
  private final List<Field> columns = new ArrayList<>();
  private final Map<String, String> descriptions = new LinkedHashMap<>();
  private final List<TableName> parents = new ArrayList<>();
  private final List<Function<Inputs, Check>> checks = new ArrayList<>();

  void add(TableElementContext element) {
    if (element.colDefinition() == null) {
      TableConstraintDefinitionContext constraint = element.tableConstraintDefinition();
      ParserRuleContext rule =
          constraint.tableConstraint().getRuleContext(ParserRuleContext.class, 0);
      add(
          constraint.name,
          rule,
          Identifiers.names(rule.getRuleContext(IdentifierListContext.class, 0)),
          constraint.constraintCharacteristic());
      return;
    }
    ColDefinitionContext column = element.colDefinition();
    String name = Identifiers.name(column.colName);
    columns.add(new Field(name, Types.of(column.dataType())));
    for (ColDefinitionOptionContext option : column.colDefinitionOption()) {
      ColumnConstraintDefinitionContext constraint = option.columnConstraintDefinition();
      if (option.NULL() != null) {
        checks.add(inputs -> Check.notNull(name));
      } else if (constraint != null) {
        add(
            constraint.name,
            constraint.columnConstraint().getRuleContext(ParserRuleContext.class, 0),
            List.of(name),
            constraint.constraintCharacteristic());
      } else if (option.commentSpec() != null) {
        descriptions.put(name, Literals.text(option.commentSpec().stringLit()));
      } else {
        throw Mistakes.unsupported(option);
      }
    }
  }

  /** By column, its {@code COMMENT}. */
  Map<String, String> descriptions() {
    return descriptions;
  }

  /** The tables that foreign keys refer to. */
  List<TableName> parents() {
    return parents;
  }

  List<Check> checks(Inputs inputs) {
    Stream<Check> declared =
        columns.isEmpty() ? Stream.empty() : Stream.of(Check.schema(new Schema(columns)));
    return Stream.concat(declared, checks.stream().map(check -> check.apply(inputs))).toList();
  }

  private void add(
      @Nullable ParserRuleContext name,
      ParserRuleContext rule,
      List<String> keys,
      List<ConstraintCharacteristicContext> traits) {
    if (traits.stream()
        .anyMatch(
            trait ->
                trait.enforcedCharacteristic() != null
                    && trait.enforcedCharacteristic().NOT() != null)) {
      return;
    }
    Function<Inputs, Check> check = check(rule, keys);
    checks.add(name == null ? check : check.andThen(made -> made.named(Identifiers.name(name))));
  }

  private Function<Inputs, Check> check(ParserRuleContext rule, List<String> keys) {
    if (rule instanceof CheckConstraintContext condition) {
      FrameEnvironment environment = new FrameEnvironment();
      Expr holds = new Translator(environment).translate(condition.expr);
      String name = Trees.withoutLayout(condition.expr);
      return inputs ->
          environment.hasAggregate() ? Check.aggregate(name, holds) : Check.that(name, holds);
    }
    List<ReferenceSpecContext> references = Trees.all(rule, ReferenceSpecContext.class);
    if (references.isEmpty()) {
      String[] more = keys.stream().skip(1).toArray(String[]::new);
      return inputs ->
          rule.getStart().getType() == SqlBaseLexer.PRIMARY
              ? Check.primaryKey(keys.get(0), more)
              : Check.unique(keys.get(0), more);
    }
    ReferenceSpecContext reference = references.get(0);
    List<String> parentKeys =
        reference.parentColumns == null ? keys : Identifiers.names(reference.parentColumns);
    if (parentKeys.size() != keys.size()) {
      throw Mistakes.at(reference, "a foreign key needs as many columns on each side");
    }
    TableName parent =
        new TableName(
            Identifiers.names(reference.multipartIdentifier().parts),
            false,
            null,
            Mistakes.place(reference.multipartIdentifier().getStart()));
    parents.add(parent);
    return inputs -> Check.references(keys, inputs.nameOf(parent), parentKeys);
  }
}
