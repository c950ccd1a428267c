package dev.millrace.runtime.code;

import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/**
 * What the pipelines' methods do as they declare transforms. Their code is in no key, since most of
 * it is about other transforms, but it may choose a transform's lambda or fill its static fields.
 */
final class SetUp {
  private final Findings code = new Findings();
  private final Findings lookedUp = new Findings();
  private final Reach reach;
  private final Set<Object> used;

  SetUp(CodeBase codeBase, List<Method> factories) {
    reach = new Reach(codeBase, new CodeHasher(), code, new Lookups(codeBase, lookedUp), null);
    factories.forEach(reach::call);
    reach.follow();
    // Taken before the initializers, which use their fields whether or not a pipeline does.
    used = new HashSet<>(reach.fieldsRead);
    used.addAll(reach.changed);
    for (int index = 0; index < reach.fieldsRead.size(); index++) {
      Reach.UserField field = reach.fieldsRead.get(index);
      if (field.has(Opcodes.ACC_STATIC)) {
        reach.addInitializer(field.owner(), UserClass.STATIC_INITIALIZER, field.name());
        reach.follow();
      }
    }
  }

  boolean uses(Reach.UserField field) {
    return used.contains(field);
  }

  boolean changes(Reach.UserField field) {
    return reach.changed.contains(field);
  }

  boolean usesJavaClock() {
    return code.toKey().usesJavaClock();
  }

  /** Adds all that their choices may rest on, apart from code. */
  void addInputsTo(Findings findings) {
    findings.addFactsOf(lookedUp);
    findings.addDoubtsOf(lookedUp);
    findings.addDoubtsOf(code);
  }
}
