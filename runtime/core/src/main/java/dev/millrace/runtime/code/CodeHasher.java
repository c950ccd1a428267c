package dev.millrace.runtime.code;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Hashes methods and classes. Lambdas and anonymous classes have no lasting names, so their code
 * stands in for them.
 */
class CodeHasher {
  private final Map<Body, String> hashes = new HashMap<>();

  /** The text with the class names in it as they count. */
  String rename(String text) {
    return text;
  }

  /** The name under which a field or method counts, as the code of {@code user} names it. */
  String memberName(Member member, @Nullable UserClass user) {
    return member.isLambda() ? "lambda" : member.name();
  }

  /** What counts of the constant that the instruction at {@code index} holds. */
  Object constant(Body body, int index) {
    return body.code.get(index).operand();
  }

  /** Whether the jar of a library's class counts. */
  boolean countsLibraryOf(Class<?> type) {
    return true;
  }

  final String name(Class<?> type) {
    return rename(Member.unnumbered(type.getName()));
  }

  /** The same text however many lambdas and anonymous classes come before it in the source. */
  final String name(Member member, @Nullable UserClass user) {
    return rename(
        Member.unnumbered(
            String.join(" ", member.owner(), memberName(member, user), member.descriptor())));
  }

  final String shape(UserClass type) {
    String owner = Type.getInternalName(type.type);
    List<String> parts =
        type.shape().stream()
            .map(
                part ->
                    type.fields.containsKey(part)
                        ? memberName(new Member(owner, part, ""), type)
                        : rename(part))
            .toList();
    return Digest.of(parts);
  }

  final String hash(UserClass type) {
    return Digest.of(type.methods.values().stream().map(this::hash).sorted().toList());
  }

  final String hash(Body body) {
    String hash = hashes.putIfAbsent(body, "itself");
    if (hash == null) {
      Digest digest = new Digest().add(name(body.member, body.owner));
      Map<Label, Integer> labels = new HashMap<>();
      for (int index = 0; index < body.code.size(); index++) {
        digest.add(Integer.toString(body.code.get(index).opcode())).add(text(body, index, labels));
      }
      hash = digest.finish();
      hashes.put(body, hash);
    }
    return hash;
  }

  private String text(Body body, int index, Map<Label, Integer> labels) {
    Instruction instruction = body.code.get(index);
    Object operand = instruction.operand();
    if (operand instanceof Member used) {
      Body lambda = used.isLambda() ? body.owner.methods.get(used.signature()) : null;
      return lambda == null ? name(used, body.owner) : hash(lambda);
    }
    if (operand instanceof Type type) {
      UserClass made =
          instruction.opcode() == Opcodes.NEW ? body.owner.resolve(type.getInternalName()) : null;
      return made != null && made.type.isAnonymousClass()
          ? hash(made)
          : rename(Member.unnumbered(type.getDescriptor()));
    }
    if (operand instanceof Label label) {
      labels.putIfAbsent(label, labels.size());
      return String.valueOf(labels.get(label));
    }
    if (operand instanceof Instruction.Local local) {
      return Integer.toString(local.slot());
    }
    Object constant = constant(body, index);
    return constant.getClass().getName().concat(constant.toString());
  }
}
