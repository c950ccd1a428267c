package dev.millrace.sql.syntax;

import dev.millrace.api.CompileException;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StreamTableNameContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableNameContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TemporalClauseContext;
import org.jspecify.annotations.Nullable;

/**
 * A table that a query reads, and that no {@code WITH} of the query defines.
 *
 * @param parts the name as it was written, split at its dots
 * @param stream whether it follows {@code STREAM}
 * @param version what follows {@code VERSION AS OF}
 * @param place file, line and column
 */
public record TableName(List<String> parts, boolean stream, @Nullable Long version, String place) {
  /** The tables at and below {@code root}, once for each use. */
  public static List<TableName> within(ParserRuleContext root) {
    List<TableName> tables = new ArrayList<>();
    for (ParserRuleContext node : Trees.all(root, ParserRuleContext.class)) {
      if (node instanceof TableNameContext
          || node instanceof TableContext
          || node instanceof StreamTableNameContext) {
        TableName table = of(node);
        if (Trees.commonTable(table.parts, node).isEmpty()) {
          tables.add(table);
        }
      }
    }
    return tables;
  }

  /** The name in a table reference, which may also be that of a {@code WITH} query. */
  public static TableName of(ParserRuleContext table) {
    if (table instanceof StreamTableNameContext stream) {
      return new TableName(
          Identifiers.names(stream.multipartIdentifier().parts),
          true,
          null,
          Mistakes.place(stream.multipartIdentifier().getStart()));
    }
    IdentifierReferenceContext name = table.getRuleContext(IdentifierReferenceContext.class, 0);
    return new TableName(
        Identifiers.parts(name),
        false,
        version(table.getRuleContext(TemporalClauseContext.class, 0)),
        Mistakes.place(name.getStart()));
  }

  /** {@code sales.orders} is the alias {@code sales/orders}. */
  public String alias() {
    return String.join("/", parts);
  }

  /** An error at this name. */
  public CompileException mistake(String message) {
    return new CompileException(List.of(new CompileException.Mistake(place, message)));
  }

  @Override
  public String toString() {
    return String.join(".", parts);
  }

  private static @Nullable Long version(@Nullable TemporalClauseContext clause) {
    if (clause == null) {
      return null;
    }
    if (clause.version() == null) {
      throw Mistakes.at(clause, "TIMESTAMP AS OF is not supported. Use VERSION AS OF");
    }
    String text =
        clause.version().stringLit() == null
            ? clause.version().getText()
            : Literals.text(clause.version());
    if (!text.matches("[0-9]{1,18}")) {
      throw Mistakes.at(clause.version(), "a version is a whole number, not '" + text + "'");
    }
    return Long.valueOf(text);
  }
}
