package dev.millrace.sql.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ConstantDefaultContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CtesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionArgumentContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.FunctionTableArgumentContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.NamedQueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ParenthesizedExpressionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PredicatedContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ValueExpressionDefaultContext;

/**
 * Finds things in parse trees. A chain of operators is as deep as it is long, so nothing recurses.
 */
public final class Trees {
  private Trees() {}

  /** An expression without the rules that only wrap it, and without brackets. */
  public static ParserRuleContext core(ParserRuleContext expression) {
    ParserRuleContext node = expression;
    while (true) {
      if (node instanceof ParenthesizedExpressionContext bracketed) {
        node = bracketed.expression();
      } else if (node.getChildCount() == 1
          && (node instanceof ExpressionContext
              || node instanceof NamedExpressionContext
              || node instanceof FunctionArgumentContext
              || node instanceof FunctionTableArgumentContext
              || node instanceof PredicatedContext
              || node instanceof ValueExpressionDefaultContext
              || node instanceof ConstantDefaultContext)) {
        node = (ParserRuleContext) node.getChild(0);
      } else {
        return node;
      }
    }
  }

  /** The nodes of a type at and below {@code root}, in the order of the text. */
  public static <T extends ParseTree> List<T> all(ParseTree root, Class<T> type) {
    List<T> found = new ArrayList<>();
    Deque<ParseTree> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      ParseTree node = pending.pop();
      if (type.isInstance(node)) {
        found.add(type.cast(node));
      }
      for (int i = node.getChildCount() - 1; i >= 0; i--) {
        pending.push(node.getChild(i));
      }
    }
    return found;
  }

  /** The operands of {@code a OP b OP c}, for one left-associative operator. */
  public static List<ParserRuleContext> chain(ParserRuleContext last) {
    int operator = last.getChild(TerminalNode.class, 0).getSymbol().getType();
    List<ParserRuleContext> operands = new ArrayList<>();
    ParserRuleContext node = last;
    while (node.getClass() == last.getClass() && node.getToken(operator, 0) != null) {
      operands.add((ParserRuleContext) node.getChild(2));
      node = (ParserRuleContext) node.getChild(0);
    }
    operands.add(node);
    Collections.reverse(operands);
    return operands;
  }

  /** The innermost {@code WITH} query of this name that is in scope at {@code use}. */
  public static Optional<NamedQueryContext> commonTable(List<String> name, ParserRuleContext use) {
    ParserRuleContext from = use;
    while (name.size() == 1 && from.getParent() != null) {
      ParserRuleContext parent = from.getParent();
      List<NamedQueryContext> visible = List.of();
      if (parent instanceof CtesContext earlier) {
        List<NamedQueryContext> all = earlier.namedQuery();
        visible = earlier.RECURSIVE() != null ? all : all.subList(0, all.indexOf(from));
      } else if (parent instanceof QueryContext query
          && query.ctes() != null
          && !(from instanceof CtesContext)) {
        visible = query.ctes().namedQuery();
      }
      for (NamedQueryContext named : visible) {
        if (Identifiers.name(named.name).equalsIgnoreCase(name.get(0))) {
          return Optional.of(named);
        }
      }
      from = parent;
    }
    return Optional.empty();
  }

  /** The tokens with one space between them, so without comments and layout. */
  public static String withoutLayout(ParserRuleContext root) {
    return all(root, TerminalNode.class).stream()
        .map(TerminalNode::getText)
        .collect(Collectors.joining(" "));
  }
}
