package dev.millrace.runtime.code;

import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Leads from a lambda object back to its code. */
final class LambdaCode {
  private static final String MARK = "$$Lambda";

  private LambdaCode() {}

  static boolean isLambda(Class<?> type) {
    return type.isSynthetic() && type.getName().contains(MARK);
  }

  /** The class in whose source the lambda stands. */
  static Class<?> host(Class<?> lambda) {
    try {
      return Class.forName(
          lambda.getName().substring(0, lambda.getName().indexOf(MARK)),
          false,
          lambda.getClassLoader());
    } catch (ClassNotFoundException e) {
      return lambda.getNestHost();
    }
  }

  /** The method that the lambda calls, which only a serializable one tells. */
  static Optional<Member> target(Object lambda) throws ReflectiveOperationException {
    if (!(lambda instanceof Serializable)) {
      return Optional.empty();
    }
    Method describe = lambda.getClass().getDeclaredMethod("writeReplace");
    describe.setAccessible(true);
    SerializedLambda form = (SerializedLambda) describe.invoke(lambda);
    return Optional.of(
        new Member(form.getImplClass(), form.getImplMethodName(), form.getImplMethodSignature()));
  }

  /**
   * The host's methods that make a lambda of this interface from as many captured values, each as
   * often as it makes one.
   */
  static List<Body> makers(UserClass host, Class<?> lambda) {
    Type made = Type.getType(lambda.getInterfaces()[0]);
    int captured = lambda.getDeclaredFields().length;
    return host.methods.values().stream()
        .filter(method -> !method.member.name().equals("$deserializeLambda$"))
        .flatMap(
            method ->
                method.code.stream()
                    .filter(
                        instruction ->
                            instruction.opcode() == Opcodes.INVOKEDYNAMIC
                                && instruction.operand() instanceof Member site
                                && Type.getReturnType(site.descriptor()).equals(made)
                                && Type.getArgumentCount(site.descriptor()) == captured)
                    .map(instruction -> method))
        .toList();
  }
}
