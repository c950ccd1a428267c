package dev.millrace.runtime.code;

import java.util.regex.Pattern;

/** A field or method as bytecode names it, with the owner's internal name. */
record Member(String owner, String name, String descriptor) {
  private static final Pattern NUMBERING = Pattern.compile("\\$\\d+");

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

  /** The same text however many lambdas and anonymous classes come before it in the source. */
  String stableName() {
    return unnumbered(String.join(" ", owner, isLambda() ? "lambda" : name, descriptor));
  }
}
