package dev.millrace.runtime.code;

import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;

/** The code of a method, or of one statement of an initializer. Compared by identity. */
final class Body {
  final UserClass owner;
  final Member member;
  final int access;
  final List<Instruction> code;

  /** Whether it is a transform, a hook or the like, which only Millrace calls by reflection. */
  boolean isDeclaration;

  Body(UserClass owner, Member member, int access, List<Instruction> code) {
    this.owner = owner;
    this.member = member;
    this.access = access;
    this.code = code;
  }

  boolean isStatic() {
    return (access & Opcodes.ACC_STATIC) != 0;
  }

  /** Whether it keeps a new collection in a variable, and so likely fills that and no field. */
  boolean makesOwnCollection() {
    return IntStream.range(1, code.size())
        .anyMatch(
            index ->
                code.get(index).opcode() == Opcodes.ASTORE
                    && code.get(index - 1).operand() instanceof Member made
                    && made.name().equals("<init>")
                    && made.owner().startsWith("java/util/"));
  }

  /** Whether the instruction names the code of a lambda for Millrace to call, such as a hook. */
  boolean handsOverWork(int index) {
    int next = index + 1;
    while (next < code.size() && code.get(next).opcode() == Opcodes.LDC) {
      next++;
    }
    return next < code.size()
        && code.get(next).opcode() == Opcodes.INVOKEDYNAMIC
        && code.get(next).operand() instanceof Member site
        && site.owner().equals("java/lang/invoke/LambdaMetafactory")
        && site.descriptor().contains(")Ldev/millrace/api/");
  }
}
