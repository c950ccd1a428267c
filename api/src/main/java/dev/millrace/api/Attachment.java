package dev.millrace.api;

import dev.millrace.api.spelling.Names;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A hook or checks for a transform that another class of the pipeline may declare. */
record Attachment(Method declaredBy, String transform, UnaryOperator<TransformBuilder> change) {
  /** Replaces the transform in the list, or says that it is not there. */
  Optional<DeclarationProblem> applyTo(List<TransformDefinition> transforms) {
    for (int index = 0; index < transforms.size(); index++) {
      if (transforms.get(index).name().equals(transform)) {
        transforms.set(index, change.apply(transforms.get(index).toBuilder()).build());
        return Optional.empty();
      }
    }
    String hint =
        Names.hint(transform, transforms.stream().map(TransformDefinition::name).toList());
    return Optional.of(
        new DeclarationProblem(
            declaredBy, "no transform '" + transform + "' in this pipeline" + hint));
  }
}
