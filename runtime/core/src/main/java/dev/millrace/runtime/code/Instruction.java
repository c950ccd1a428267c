package dev.millrace.runtime.code;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * One bytecode instruction. A method handle or constant that {@code invokedynamic} is given comes
 * before it as an instruction of its own.
 *
 * @param operand a {@link Member}, a {@link Type}, a {@link Label}, a {@link Local} or a constant
 */
record Instruction(int opcode, Object operand) {
  /** Stands for the place that a label marks. */
  static final int LABEL = -1;

  /** Stands for a label or a type in the exception table. */
  static final int HANDLER = -2;

  /** A local variable. */
  record Local(int slot) {}

  boolean readsField() {
    return opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC;
  }

  boolean writesField() {
    return opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC;
  }

  boolean isCall() {
    return opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEINTERFACE;
  }

  /** Collects a method's instructions. */
  static final class Recorder extends MethodVisitor {
    private final List<Instruction> code;

    Recorder(List<Instruction> code) {
      super(Opcodes.ASM9);
      this.code = code;
    }

    private void add(int opcode, Object operand) {
      code.add(new Instruction(opcode, operand));
    }

    @Override
    public void visitInsn(int opcode) {
      add(opcode, 0);
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      add(opcode, operand);
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
      add(opcode, new Local(slot));
    }

    @Override
    public void visitIincInsn(int slot, int increment) {
      add(Opcodes.IINC, new Local(slot));
      add(Opcodes.IINC, increment);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
      add(opcode, Type.getObjectType(type));
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
      add(Opcodes.MULTIANEWARRAY, Type.getType(descriptor));
      add(Opcodes.MULTIANEWARRAY, dimensions);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      add(opcode, new Member(owner, name, descriptor));
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean onInterface) {
      add(opcode, new Member(owner, name, descriptor));
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      List.of(arguments).forEach(this::visitLdcInsn);
      add(Opcodes.INVOKEDYNAMIC, new Member(bootstrap.getOwner(), name, descriptor));
    }

    @Override
    public void visitLdcInsn(Object constant) {
      if (constant instanceof Handle handle) {
        if (handle.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
          visitTypeInsn(Opcodes.NEW, handle.getOwner());
        }
        add(opcodeOf(handle), new Member(handle.getOwner(), handle.getName(), handle.getDesc()));
      } else if (constant instanceof ConstantDynamic dynamic) {
        for (int index = 0; index < dynamic.getBootstrapMethodArgumentCount(); index++) {
          visitLdcInsn(dynamic.getBootstrapMethodArgument(index));
        }
        add(Opcodes.LDC, dynamic.getName());
      } else {
        add(Opcodes.LDC, constant);
      }
    }

    private static int opcodeOf(Handle handle) {
      return switch (handle.getTag()) {
        case Opcodes.H_GETFIELD -> Opcodes.GETFIELD;
        case Opcodes.H_GETSTATIC -> Opcodes.GETSTATIC;
        case Opcodes.H_PUTFIELD -> Opcodes.PUTFIELD;
        case Opcodes.H_PUTSTATIC -> Opcodes.PUTSTATIC;
        case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
        case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
        case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
        default -> Opcodes.INVOKESPECIAL;
      };
    }

    @Override
    public void visitJumpInsn(int opcode, Label label) {
      add(opcode, label);
    }

    @Override
    public void visitLabel(Label label) {
      add(LABEL, label);
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... labels) {
      visitLookupSwitchInsn(otherwise, IntStream.rangeClosed(min, max).toArray(), labels);
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] labels) {
      for (int index = 0; index < keys.length; index++) {
        add(Opcodes.LOOKUPSWITCH, keys[index]);
        add(Opcodes.LOOKUPSWITCH, labels[index]);
      }
      add(Opcodes.LOOKUPSWITCH, otherwise);
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
      List.of(start, end, handler).forEach(label -> add(HANDLER, label));
      add(HANDLER, Type.getObjectType(type == null ? "java/lang/Throwable" : type));
    }
  }
}
