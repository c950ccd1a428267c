package dev.millrace.runtime.code;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Covers what code looks up by name as it runs: resources, settings and classes. */
final class Lookups {
  private static final Set<String> RESOURCE_CALLS =
      Set.of(
          "getResource",
          "getResourceAsStream",
          "getResources",
          "resources",
          "getBundle",
          "getSystemResource",
          "getSystemResourceAsStream");
  private static final Set<String> REFLECTION =
      Set.of(
          "java/lang/Class.forName",
          "java/lang/ClassLoader.loadClass",
          "java/util/ServiceLoader.load",
          "java/lang/reflect/Method.invoke",
          "java/lang/reflect/Field.get");
  private static final Set<String> PROPERTY_CALLS =
      Set.of(
          "java/lang/System.getProperty",
          "java/lang/System.getProperties",
          "java/lang/Boolean.getBoolean",
          "java/lang/Integer.getInteger",
          "java/lang/Long.getLong");
  private static final Pattern SECRET = Pattern.compile("(?i)pass|pwd|secret|token|key|credential");

  private final CodeBase codeBase;
  private final Findings findings;

  Lookups(CodeBase codeBase, Findings findings) {
    this.codeBase = codeBase;
    this.findings = findings;
  }

  /** Takes the call at {@code index}, which leaves the user's code. */
  void examine(Body caller, int index, Member call) {
    String qualified = call.owner() + "." + call.name();
    Class<?> user = caller.owner.type;
    if (RESOURCE_CALLS.contains(call.name())) {
      String name = literalName(caller, index, call);
      if (name == null || call.name().equals("getBundle") || !addResource(user, name)) {
        addFiles(user, CodeBase.Content.RESOURCES);
      }
    } else if (REFLECTION.contains(qualified)
        || (call.owner().equals("java/lang/invoke/MethodHandles$Lookup")
            && !call.name().equals("lookupClass"))) {
      addClasses(user);
    } else if (qualified.equals("java/lang/System.getenv") || PROPERTY_CALLS.contains(qualified)) {
      String name = literalName(caller, index, call);
      if (name == null || SECRET.matcher(name).find()) {
        findings.doubt("it reads the environment");
      } else {
        findings.add(
            qualified,
            name,
            String.valueOf(
                call.name().equals("getenv") ? System.getenv(name) : System.getProperty(name)));
      }
    }
  }

  /** Takes in all of the user's code, where there is no telling which part counts. */
  void addClasses(Class<?> user) {
    addFiles(user, CodeBase.Content.CLASSES);
  }

  /** The first argument, when it is text and every argument is one constant. */
  private static @Nullable String literalName(Body caller, int index, Member call) {
    int first = index - Type.getArgumentCount(call.descriptor());
    if (first < 0 || first == index) {
      return null;
    }
    boolean constant =
        caller.code.subList(first, index).stream()
            .allMatch(
                argument -> argument.opcode() > Opcodes.NOP && argument.opcode() <= Opcodes.LDC);
    return constant && caller.code.get(first).operand() instanceof String name ? name : null;
  }

  /** The name is tried as a class and as a class loader would read it. */
  private boolean addResource(Class<?> user, String name) {
    boolean found = false;
    for (String spelling : List.of(name, "/" + name)) {
      try (InputStream bytes = user.getResourceAsStream(spelling)) {
        if (bytes != null) {
          findings.add("resource", spelling, new Digest().add(bytes).finish());
          found = true;
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return found;
  }

  private void addFiles(Class<?> user, CodeBase.Content wanted) {
    findings.add("jars", codeBase.neighbours(user));
    codeBase.userFiles(user, wanted).forEach(hash -> findings.add("files", hash));
  }
}
