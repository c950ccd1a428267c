package dev.millrace.runtime.code;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/**
 * A constructor or static initializer cut into statements, so that editing one field's value leaves
 * the readers of the others current. Where statements cannot be told apart, it stays whole.
 */
final class Initializer {
  private final Body whole;
  private final List<Body> statements = new ArrayList<>();

  Initializer(Body whole) {
    this.whole = whole;
    int start = 0;
    int unfinishedObjects = 0;
    for (int index = 0; index < whole.code.size(); index++) {
      Instruction instruction = whole.code.get(index);
      boolean ends = instruction.writesField() || instruction.opcode() == Opcodes.POP;
      if (instruction.opcode() == Opcodes.NEW) {
        unfinishedObjects++;
      } else if (instruction.isCall() && instruction.operand() instanceof Member called) {
        boolean finishesObject = called.name().equals("<init>") && unfinishedObjects > 0;
        unfinishedObjects -= finishesObject ? 1 : 0;

        ends = !finishesObject && !called.isLambda() && called.descriptor().endsWith(")V");
      }
      if (ends || index == whole.code.size() - 1) {
        statements.add(
            new Body(
                whole.owner, whole.member, whole.access, whole.code.subList(start, index + 1)));
        start = index + 1;
      }
    }
  }

  List<Body> bearingOn(String field) {
    return areIndependent()
        ? statements.stream().filter(each -> bearsOn(each, field)).toList()
        : List.of(whole);
  }

  /** All but those that only give another field of this class its value. */
  private boolean bearsOn(Body statement, String field) {
    Instruction last = statement.code.get(statement.code.size() - 1);
    return !(last.writesField()
            && last.operand() instanceof Member set
            && set.owner().equals(whole.member.owner()))
        || statement.code.stream().anyMatch(instruction -> mayChange(instruction, field));
  }

  private static boolean mayChange(Instruction instruction, String field) {
    return instruction.operand() instanceof Member used
        && used.name().equals(field)
        && (instruction.writesField()
            || (instruction.readsField()
                && used.descriptor().length() > 1
                && !used.descriptor().startsWith("Ljava/lang/String;")));
  }

  /** No jump, local variable or copied value leads from one statement into another. */
  private boolean areIndependent() {
    Map<Object, Body> users = new HashMap<>();
    for (Body statement : statements) {
      int before = Opcodes.NOP;
      for (Instruction instruction : statement.code) {
        Object operand = instruction.operand();
        boolean shared =
            operand instanceof Label
                || (operand instanceof Instruction.Local local
                    && (whole.isStatic() || local.slot() > 0));
        if ((shared && !users.computeIfAbsent(operand, key -> statement).equals(statement))
            || copiesValue(before, instruction.opcode())) {
          return false;
        }
        before = instruction.opcode();
      }
    }
    return true;
  }

  /**
   * As in {@code a = b = 1}. Making an object or filling an array copies only within a statement.
   */
  private static boolean copiesValue(int before, int opcode) {
    return opcode >= Opcodes.DUP
        && opcode <= Opcodes.DUP2_X2
        && !(before >= Opcodes.NEW && before <= Opcodes.ANEWARRAY)
        && !(before >= Opcodes.IASTORE && before <= Opcodes.SASTORE);
  }
}
