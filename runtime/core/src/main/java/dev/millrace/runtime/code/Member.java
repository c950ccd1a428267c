package dev.millrace.runtime.code;

import java.lang.reflect.Method;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;

/** A field or method as bytecode names it, with the owner's internal name. */
record Member(String owner, String name, String descriptor) {
  private static final Pattern NUMBERING = Pattern.compile("\\$\\d+");

  static Member of(Method method) {
    return new Member(
        Type.getInternalName(method.getDeclaringClass()),
        method.getName(),
        Type.getMethodDescriptor(method));
  }

  /** A class name without the number that the compiler gives anonymous and local classes. */
  static String unnumbered(String name) {
    return name.indexOf('$') < 0 ? name : NUMBERING.matcher(name).replaceAll("\\$");
  }

  String signature() {
    return name.concat(descriptor);
  }

  boolean isLambda() {
    return name.startsWith("lambda$");
  }
}
