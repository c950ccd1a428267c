package dev.millrace.runtime.code;

import dev.millrace.api.InputSpec;
import dev.millrace.api.OutputSpec;
import dev.millrace.api.ParamSpec;
import dev.millrace.api.TransformDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Hashes one transform's code without the names of its method, its class, its parameters, its
 * inputs and its outputs. Each is replaced by its place, so that no two things become one.
 */
final class NamelessHasher extends CodeHasher {
  /** A new version of an engine or of Millrace is no change of the user's code. */
  private static final Pattern ENGINE_CLASS =
      Pattern.compile(
          "(org\\.apache\\.spark|scala|io\\.delta|tech\\.tablesaw|org\\.slf4j|dev\\.millrace)\\..*");

  private static final String CAPTURED_VARIABLE = "val$";

  private final TransformDefinition transform;
  private final @Nullable Member entry;

  /** The transform's class, and then each class around it. */
  private final List<Pattern> homes = new ArrayList<>();

  NamelessHasher(TransformDefinition transform) throws ReflectiveOperationException {
    this.transform = transform;
    entry = Footprint.entryOf(transform).orElse(null);
    for (Class<?> home = Footprint.homeOf(transform);
        home != null;
        home = home.getEnclosingClass()) {
      if (!home.isAnonymousClass()) {
        homes.add(wholeName(Member.unnumbered(home.getName())));
      }
    }
  }

  /** Matches the name with dots or slashes, alone, in a descriptor or before a nested class's. */
  private static Pattern wholeName(String name) {
    String spelled =
        Pattern.compile("\\.")
            .splitAsStream(name)
            .map(Pattern::quote)
            .collect(Collectors.joining("[./]"));
    return Pattern.compile("(^| |(?:^|[ (;)\\[<>*+-])[ZBCSIJFD]*L)" + spelled + "(?=$|[ ;<$])");
  }

  @Override
  String rename(String text) {
    String renamed = text;
    for (int level = 0; level < homes.size(); level++) {
      renamed = homes.get(level).matcher(renamed).replaceAll("$1@" + level);
    }
    return renamed;
  }

  @Override
  String memberName(Member member, @Nullable UserClass user) {
    if (member.equals(entry)) {
      return "@entry";
    }
    return user != null && member.name().startsWith(CAPTURED_VARIABLE)
        ? CAPTURED_VARIABLE + List.copyOf(user.fields.keySet()).indexOf(member.name())
        : super.memberName(member, user);
  }

  /** A name that goes straight to {@code Arguments} counts by the place of what it names. */
  @Override
  Object constant(Body body, int index) {
    Object constant = super.constant(body, index);
    for (int next = index + 1; constant instanceof String && next < body.code.size(); next++) {
      Object operand = body.code.get(next).operand();
      if (operand instanceof Member call && call.owner().equals("dev/millrace/api/Arguments")) {
        int place = namesFor(call).indexOf(constant);
        return place < 0 ? constant : place;
      }
      if (!(operand instanceof Type)) {
        break;
      }
    }
    return constant;
  }

  private List<String> namesFor(Member call) {
    return switch (call.name()) {
      case "input", "frame" -> transform.inputs().stream().map(InputSpec::name).toList();
      case "output", "emitter" -> transform.outputs().stream().map(OutputSpec::name).toList();
      case "param" -> transform.params().stream().map(ParamSpec::name).toList();
      default -> List.of();
    };
  }

  @Override
  boolean countsLibraryOf(Class<?> type) {
    return !ENGINE_CLASS.matcher(type.getName()).matches();
  }
}
