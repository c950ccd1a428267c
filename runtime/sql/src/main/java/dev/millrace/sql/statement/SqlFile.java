package dev.millrace.sql.statement;

import dev.millrace.api.CodeText;
import dev.millrace.api.CompileException;
import dev.millrace.api.TransformBuilder;
import dev.millrace.api.TransformDefinition;
import dev.millrace.sql.syntax.Identifiers;
import dev.millrace.sql.syntax.Mistakes;
import dev.millrace.sql.syntax.Tokens;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreatePipelineDatasetContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreatePipelineDatasetHeaderContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreateViewContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ErrorCapturingNotContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentifierReferenceContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QueryContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StatementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.StatementDefaultContext;

/** The transforms that one file declares. A mistake is not thrown: planning reports it. */
public final class SqlFile {
  public static final String ENDING = ".sql";
  private static final Pattern HEADER =
      Pattern.compile(
          "(?i)CREATE (?:OR REPLACE )?(TEMP(?:ORARY)? |MATERIALIZED |STREAMING )?(VIEW|TABLE) (?:IF NOT EXISTS )?(\\w+(?: \\. \\w+)*)");

  private final String name;

  private SqlFile(String name) {
    this.name = name;
  }

  /** {@code name} is the file's, without its folder. */
  public static List<TransformDefinition> read(String name, String text) {
    SqlFile file = new SqlFile(name);
    try {
      List<Tokens> statements = Tokens.split(name, text);
      return statements.stream()
          .map(tokens -> file.transform(tokens, statements.size() == 1))
          .toList();
    } catch (CompileException e) {
      return List.of(broken(file.ownName(), true, e));
    }
  }

  private TransformDefinition transform(Tokens tokens, boolean alone) {
    try {
      StatementContext statement = tokens.statement();
      if (statement instanceof StatementDefaultContext bare) {
        if (!alone) {
          throw Mistakes.at(
              bare,
              "a query beside other statements needs a name. Put CREATE MATERIALIZED VIEW name AS before it");
        }
        return new View(ownName(), View.Kind.MATERIALIZED, bare, bare.query()).build();
      } else if (statement instanceof CreatePipelineDatasetContext dataset) {
        return dataset(dataset);
      } else if (statement instanceof CreateViewContext view) {
        return view(view);
      }
      throw Mistakes.at(
          statement,
          "'"
              + Mistakes.quote(statement)
              + "' is not supported. A file holds one query, or CREATE MATERIALIZED VIEW, CREATE STREAMING TABLE and CREATE TEMPORARY VIEW statements");
    } catch (CompileException e) {
      // Its readers should find it, so that they are not reported as well.
      Matcher header = HEADER.matcher(tokens.toString());
      if (header.lookingAt()) {
        boolean stored =
            header.group(2).equalsIgnoreCase("table")
                || "materialized ".equalsIgnoreCase(header.group(1));
        return broken(List.of(header.group(3).split(" \\. ", -1)), stored, e);
      }
      return broken(
          alone
              ? ownName()
              : List.of("statement at line " + tokens.first().getLine() + " of " + name),
          alone,
          e);
    }
  }

  private static TransformDefinition dataset(CreatePipelineDatasetContext syntax) {
    CreatePipelineDatasetHeaderContext header = syntax.createPipelineDatasetHeader();
    if (syntax.query() == null) {
      throw Mistakes.at(syntax, "it needs AS and a query");
    }
    if (syntax.tableProvider() != null
        && !syntax.tableProvider().multipartIdentifier().getText().equalsIgnoreCase("delta")) {
      throw Mistakes.at(
          syntax.tableProvider(), "a dataset is always a Delta table. Leave out USING");
    }
    View view =
        new View(
            Identifiers.parts(header.identifierReference()),
            header.streamingTable() != null ? View.Kind.STREAMING : View.Kind.MATERIALIZED,
            syntax,
            syntax.query());
    if (syntax.tableElementList() != null) {
      view.elements(syntax.tableElementList());
    }
    syntax.createTableClauses().getRuleContexts(ParserRuleContext.class).forEach(view::clause);
    return view.build();
  }

  private static TransformDefinition view(CreateViewContext syntax) {
    View view =
        new View(
            Identifiers.parts(syntax.identifierReference()),
            View.Kind.UNSTORED,
            syntax,
            syntax.query());
    syntax.getRuleContexts(ParserRuleContext.class).stream()
        .filter(
            part ->
                !(part instanceof IdentifierReferenceContext
                    || part instanceof QueryContext
                    || part instanceof ErrorCapturingNotContext))
        .forEach(view::clause);
    return view.build();
  }

  private List<String> ownName() {
    return List.of(
        name.substring(0, name.length() - (name.endsWith(ENDING) ? ENDING.length() : 0))
            .split("\\.", -1));
  }

  private static TransformDefinition broken(
      List<String> name, boolean stored, CompileException failure) {
    CompileException.Mistake mistake = failure.mistakes().get(0);
    TransformBuilder builder =
        TransformDefinition.builder(String.join(".", name))
            .problem(mistake.message())
            .compute(
                new CodeText(mistake.place(), "", false),
                arguments -> {
                  throw failure;
                });
    return (stored ? builder.output(String.join("/", name)) : builder).build();
  }
}
