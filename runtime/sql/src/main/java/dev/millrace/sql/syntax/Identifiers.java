package dev.millrace.sql.syntax;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColumnReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.DereferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ErrorCapturingIdentifierContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ErrorIdentContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierListContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.jspecify.annotations.Nullable;

/** Reads names. */
public final class Identifiers {
  private Identifiers() {}

  /** One name of any of the grammar's kinds, without its backticks. */
  public static String name(ParserRuleContext identifier) {
    String text = identifier.getText();
    if (identifier instanceof ErrorCapturingIdentifierContext checked
        && checked.errorCapturingIdentifierExtra() instanceof ErrorIdentContext) {
      throw Mistakes.at(identifier, "a name with a hyphen goes in backticks: `" + text + "`");
    }
    if (!identifier.getStart().equals(identifier.getStop())) {
      throw Mistakes.unsupported(identifier, "IDENTIFIER(...)");
    }
    return text.startsWith("`") ? text.substring(1, text.length() - 1).replace("``", "`") : text;
  }

  public static List<String> names(List<? extends ParserRuleContext> identifiers) {
    return identifiers.stream().map(Identifiers::name).toList();
  }

  /** The names in brackets, or none where the list is left out. */
  public static List<String> names(@Nullable IdentifierListContext list) {
    return list == null ? List.of() : names(list.identifierSeq().ident);
  }

  public static List<String> parts(IdentifierReferenceContext reference) {
    if (reference.multipartIdentifier() == null) {
      throw Mistakes.unsupported(reference, "IDENTIFIER(...)");
    }
    return names(reference.multipartIdentifier().parts);
  }

  /** The parts of a dotted name such as {@code o.address.city}, or none for other syntax. */
  public static List<String> path(ParserRuleContext expression) {
    List<String> parts = new ArrayList<>();
    ParserRuleContext node = Trees.core(expression);
    while (node instanceof DereferenceContext field) {
      parts.add(name(field.fieldName));
      node = field.base;
    }
    if (!(node instanceof ColumnReferenceContext column)) {
      return List.of();
    }
    parts.add(name(column.identifier()));
    Collections.reverse(parts);
    return parts;
  }

  /** A function's name in lower case. */
  public static String function(String written) {
    return key(written.replace("`", ""));
  }

  /** The form under which names that differ only in letter case are equal. */
  public static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
