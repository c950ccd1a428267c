package dev.millrace.api.frame;

import dev.millrace.api.plan.Term;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A Java lambda as a function of a row's values, made by {@link Functions#udf}. Engines call it
 * from several threads and processes, any number of times for a row, so it must be pure and all
 * that it captures must be serializable.
 */
public final class UserFunction {
  /** A lambda of one value. */
  @FunctionalInterface
  public interface Of1<A, R> extends Serializable {
    @Nullable R apply(A a) throws Exception;
  }

  /** A lambda of two values. */
  @FunctionalInterface
  public interface Of2<A, B, R> extends Serializable {
    @Nullable R apply(A a, B b) throws Exception;
  }

  /** A lambda of three values. For more, take a record and pass a {@code struct}. */
  @FunctionalInterface
  public interface Of3<A, B, C, R> extends Serializable {
    @Nullable R apply(A a, B b, C c) throws Exception;
  }

  private final String name;
  private final List<Class<?>> parameters;
  private final Supplier<Type> result;
  private final Of1<List<@Nullable Object>, ?> code;
  private final boolean takesNulls;

  private UserFunction(
      String name,
      List<Class<?>> parameters,
      Supplier<Type> result,
      Of1<List<@Nullable Object>, ?> code,
      boolean takesNulls) {
    this.name = name;
    this.parameters = parameters;
    this.result = result;
    this.code = code;
    this.takesNulls = takesNulls;
  }

  static UserFunction of(
      String name,
      List<Class<?>> parameters,
      Class<?> result,
      Of1<List<@Nullable Object>, ?> code) {
    // Checked for every engine, so that a test on a laptop finds what the cluster would.
    try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
      out.writeObject(code);
    } catch (IOException e) {
      throw new SchemaException(
          "the function '"
              + name
              + "' captures a "
              + e.getMessage()
              + ", which is not serializable. Copy what it needs into local variables, or call a static method");
    }
    return new UserFunction(name, parameters, () -> JavaTypes.of(result), code, false);
  }

  /** States the result's type where its class does not, as for a decimal, a list or a map. */
  public UserFunction returning(Type type) {
    return new UserFunction(name, parameters, () -> type, code, takesNulls);
  }

  /** Hands nulls to the lambda. Otherwise a null argument gives null without calling it. */
  public UserFunction acceptingNulls() {
    return new UserFunction(name, parameters, result, code, true);
  }

  public Expr apply(Expr... arguments) {
    if (arguments.length != parameters.size()) {
      throw new SchemaException(
          "the function '"
              + name
              + "' takes "
              + parameters.size()
              + " arguments, not "
              + arguments.length);
    }
    return Node.of(new Operation.Lambda(this), (Object[]) arguments);
  }

  String name() {
    return name;
  }

  Term bind(List<Term> arguments) {
    Type type = result.get();
    List<Type> types = arguments.stream().map(Term::type).toList();
    return new Term.Lambda(
        name, new LambdaBody(name, parameters, types, type, code, takesNulls), arguments, type);
  }
}
