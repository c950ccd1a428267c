package dev.millrace.testkit.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.millrace.api.frame.DataException;
import dev.millrace.api.frame.Expr;
import dev.millrace.api.frame.Field;
import dev.millrace.api.frame.Frame;
import dev.millrace.api.frame.Functions;
import dev.millrace.api.frame.Schema;
import dev.millrace.api.frame.Type;
import dev.millrace.api.frame.Window;
import dev.millrace.api.plan.Plan;
import dev.millrace.api.spi.Engine;
import dev.millrace.api.spi.EngineRequest;
import dev.millrace.api.spi.MemorySource;
import dev.millrace.api.spi.Source;
import dev.millrace.engine.local.LocalEngineProvider;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Evaluates the tables of {@code docs/functions.md}. */
class FunctionDocsTest {
  private static final Path PAGE = Path.of("../../docs/functions.md");
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");
  private static final Pattern CALL =
      Pattern.compile("(?:([a-z]+(?:[(<][^ ]*?[)>])?)\\.)?(\\w+)\\((.*)\\)");
  private static final Engine<?> ENGINE = new LocalEngineProvider().open(EngineRequest.defaults());

  @AfterAll
  static void closeEngine() {
    ENGINE.close();
  }

  @Test
  void everyFunctionIsListed() throws IOException {
    String page = Files.readString(PAGE);

    assertThat(
            CoverageTest.functions()
                .map(Method::getName)
                .distinct()
                .filter(name -> !Pattern.compile("[`.]" + name + "\\(").matcher(page).find()))
        .isEmpty();
  }

  @TestFactory
  List<DynamicTest> eachCallHasItsStatedTypeAndResultOnNull() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    String section = "";
    for (String line : Files.readAllLines(PAGE)) {
      section = line.startsWith("## ") ? line : section;
      String[] cells = line.split("\\|", -1);
      if (cells.length == 6 && cells[1].contains("`")) {
        boolean windowed = section.equals("## Window functions");
        CODE.matcher(cells[1])
            .results()
            .map(code -> code.group(1))
            .forEach(
                call ->
                    tests.add(
                        dynamicTest(
                            call, () -> check(call, windowed, plain(cells[2]), plain(cells[3])))));
      }
    }
    assertThat(tests).hasSizeGreaterThan(150);
    return tests;
  }

  private static void check(String call, boolean windowed, String type, String onNull)
      throws ReflectiveOperationException {
    List<Field> columns = new ArrayList<>(List.of(new Field("order", Type.INT)));
    Expr expression = build(call, columns);
    Source nulls =
        MemorySource.ofRows(
            "nulls", new Schema(columns), List.of(Collections.nCopies(columns.size(), null)));
    Frame result =
        Frame.of("nulls", new Plan.Scan(nulls), ENGINE::rows)
            .select(windowed ? expression.over(Window.orderBy("order")) : expression);

    assertThat(result.schema().type(0)).as(call).hasToString(type);
    if (onNull.equals("error")) {
      assertThatThrownBy(result::collectAsList).as(call).isInstanceOf(DataException.class);
    } else if (!onNull.isEmpty()) {
      assertThat(result.first().map(row -> Cells.text(row.get(0))).orElse("no row"))
          .as(call)
          .isEqualTo(onNull);
    }
  }

  private static Expr build(String call, List<Field> columns) throws ReflectiveOperationException {
    Matcher parts = CALL.matcher(call);
    assertThat(parts.matches()).as(call).isTrue();
    Object target = parts.group(1) == null ? null : argument(parts.group(1), columns);
    List<Object> arguments =
        Stream.of(parts.group(3).split(", "))
            .filter(text -> !text.isEmpty())
            .map(text -> argument(text, columns))
            .toList();
    for (Method method : (target == null ? Functions.class : Expr.class).getMethods()) {
      if (method.getName().equals(parts.group(2)) && accepts(method, arguments)) {
        return (Expr) method.invoke(target, packed(method, arguments));
      }
    }
    throw new AssertionError("No function takes " + call);
  }

  private static Object argument(String text, List<Field> columns) {
    if (text.startsWith("\"")) {
      return text.substring(1, text.length() - 1);
    }
    if (text.matches("[0-9.]+")) {
      return text.contains(".") ? (Object) Double.valueOf(text) : (Object) Integer.valueOf(text);
    }
    if (text.equals("x -> x.isNull()")) {
      return (UnaryOperator<Expr>) Expr::isNull;
    }
    if (text.equals("true")) {
      return true;
    }
    String name = Character.toString('a' + columns.size() - 1);
    columns.add(new Field(name, Type.parse(text)));
    return Functions.col(name);
  }

  private static boolean accepts(Method method, List<Object> arguments) {
    int count = method.getParameterCount();
    if (method.isVarArgs() ? arguments.size() < count - 1 : arguments.size() != count) {
      return false;
    }
    return IntStream.range(0, arguments.size())
        .allMatch(i -> parameter(method, i).isInstance(arguments.get(i)));
  }

  private static Class<?> parameter(Method method, int position) {
    int last = method.getParameterCount() - 1;
    Class<?> type =
        method.isVarArgs() && position >= last
            ? method.getParameterTypes()[last].getComponentType()
            : method.getParameterTypes()[position];
    return MethodType.methodType(type).wrap().returnType();
  }

  private static Object[] packed(Method method, List<Object> arguments) {
    if (!method.isVarArgs()) {
      return arguments.toArray();
    }
    int last = method.getParameterCount() - 1;
    Object[] packed = Arrays.copyOf(arguments.toArray(), last + 1);
    packed[last] =
        arguments
            .subList(last, arguments.size())
            .toArray((Object[]) Array.newInstance(parameter(method, last), 0));
    return packed;
  }

  private static String plain(String cell) {
    return cell.replace("`", "").strip();
  }
}
