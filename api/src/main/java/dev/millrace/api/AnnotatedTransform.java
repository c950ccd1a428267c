package dev.millrace.api;

import dev.millrace.api.spelling.Durations;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one {@link Transform} method's signature into a builder. */
final class AnnotatedTransform {
  private final Method method;
  private final Transform annotation;
  private final FrameTypes frameTypes;
  private final TransformBuilder builder;
  private final Set<Class<?>> frames = new LinkedHashSet<>();

  private AnnotatedTransform(Method method, FrameTypes frameTypes) {
    this.method = method;
    this.frameTypes = frameTypes;
    annotation = method.getAnnotation(Transform.class);
    builder =
        new TransformBuilder(annotation.name().isEmpty() ? method.getName() : annotation.name());
  }

  static TransformDefinition read(DeclaringMethod declared, FrameTypes frameTypes) {
    AnnotatedTransform reader = new AnnotatedTransform(declared.method(), frameTypes);
    reader.readOptions();
    List<RecordComponent> components = reader.readResult();
    List<MethodCall.Argument> arguments =
        Arrays.stream(declared.method().getParameters()).map(reader::readParameter).toList();
    reader.builder.method = declared;
    reader.builder.compute = new MethodCall(declared, arguments, components);
    return reader.finish();
  }

  private void readOptions() {
    builder.description(annotation.description()).tags(annotation.tags());
    builder.depends(annotation.depends()).retries(annotation.retries()).noResult();
    builder.engine = orNull(annotation.engine());
    builder.always = annotation.always();
    if (!annotation.timeout().isEmpty()) {
      try {
        builder.timeout(Durations.parse(annotation.timeout()));
      } catch (DateTimeParseException e) {
        builder.problem(
            "the timeout '" + annotation.timeout() + "' is not " + Durations.FORM + ".");
      }
    }
    Incremental incremental = method.getAnnotation(Incremental.class);
    if (incremental != null) {
      boolean statesVersion = incremental.semanticVersion() != Incremental.UNSTATED;
      builder.incremental(
          new IncrementalSpec(
              statesVersion ? incremental.semanticVersion() : 1,
              incremental.requireIncremental(),
              incremental.allowRetention(),
              statesVersion,
              incremental.perBatch()));
    }
  }

  /** Returns the components of a record of several outputs, if that is the result. */
  private List<RecordComponent> readResult() {
    Class<?> type = method.getReturnType();
    Output output = method.getAnnotation(Output.class);
    List<RecordComponent> parts = type.isRecord() ? List.of(type.getRecordComponents()) : List.of();
    if (parts.stream()
        .anyMatch(
            part ->
                part.isAnnotationPresent(Output.class) || frameTypes.contains(part.getType()))) {
      if (output != null) {
        builder.problem(
            "it returns several outputs. Move @Output to the components of "
                + type.getSimpleName()
                + ".");
      }
      parts.forEach(
          part -> returned(part.getName(), part.getType(), part.getAnnotation(Output.class)));
      return parts;
    }
    if (type != void.class) {
      returned(builder.name, type, output);
    } else if (output != null) {
      builder.problem(
          "it has @Output but returns nothing. Return a frame, or move @Output to an Emitter parameter.");
    }
    return List.of();
  }

  private void returned(String name, Class<?> type, @Nullable Output output) {
    StoreSpec store = store(name, output);
    if (store != null || frameTypes.contains(type)) {
      frames.add(type);
      builder.output(new OutputSpec(name, OutputSpec.Delivery.FRAME, store));
    } else {
      OutputSpec value = new OutputSpec(name, OutputSpec.Delivery.VALUE, null);
      builder.output(value).outputTypes.put(value.name(), ParamSpec.boxed(type));
    }
  }

  private @Nullable StoreSpec store(String name, @Nullable Output output) {
    List<String> shared = List.of(annotation.partitionBy());
    if (output == null) {
      return annotation.materialized()
          ? new StoreSpec(new DatasetName(name), WriteMode.AUTO, shared, KeySpec.NONE, false)
          : null;
    }
    DatasetName dataset = new DatasetName(output.value().isEmpty() ? name : output.value());
    for (Output.Column column : output.columns()) {
      builder.describeColumn(dataset.alias(), column.name(), column.description());
    }
    return new StoreSpec(
        dataset,
        output.mode(),
        output.partitionBy().length == 0 ? shared : List.of(output.partitionBy()),
        new KeySpec(
            List.of(output.keys()),
            orNull(output.orderBy()),
            orNull(output.deleteWhen()),
            output.validFrom(),
            output.validTo(),
            output.closeMissing()),
        output.wholePartitions());
  }

  private MethodCall.Argument readParameter(Parameter parameter) {
    Class<?> type = parameter.getType();
    Input input = parameter.getAnnotation(Input.class);
    Param param = parameter.getAnnotation(Param.class);
    Output output = parameter.getAnnotation(Output.class);
    boolean writes = type == Emitter.class || type == OutputHandle.class;
    if (Stream.of(input, param, output).filter(Objects::nonNull).count() > 1) {
      return invalid(parameter, "has more than one of @Input, @Param and @Output. Keep one.");
    }
    if (writes || output != null) {
      return writes
          ? readWriter(parameter, output)
          : invalid(parameter, "has @Output, so it must be an Emitter or an OutputHandle.");
    }
    if (input != null) {
      return readInput(parameter, input);
    }
    if (param != null) {
      String name = param.value();
      builder.param(
          name, type, param.defaultValue().equals(Param.REQUIRED) ? null : param.defaultValue());
      return arguments -> arguments.param(name, ParamSpec.boxed(type));
    }
    if (type == TransformContext.class) {
      builder.takesContext();
      return Arguments::context;
    }
    return invalid(parameter, "does not say where it comes from. Mark it with @Input or @Param.");
  }

  private MethodCall.Argument readWriter(Parameter parameter, @Nullable Output output) {
    String name =
        parameter.isNamePresent() ? parameter.getName() : output == null ? "" : output.value();
    StoreSpec store = store(name, output);
    if (store == null || name.isEmpty()) {
      return invalid(parameter, "does not say where it writes. Mark it with @Output(\"alias\").");
    }
    addTypeArgument(parameter);
    if (parameter.getType() == Emitter.class) {
      builder.output(new OutputSpec(name, OutputSpec.Delivery.EMITTER, store));
      return arguments -> arguments.emitter(name);
    }
    builder.output(new OutputSpec(name, OutputSpec.Delivery.HANDLE, store));
    return arguments -> arguments.output(name);
  }

  private MethodCall.Argument readInput(Parameter parameter, Input input) {
    List<String> given =
        Stream.of(input.value(), input.id(), input.transform())
            .filter(text -> !text.isEmpty())
            .toList();
    if (given.size() != 1 || (input.transform().isEmpty() && !input.output().isEmpty())) {
      return invalid(
          parameter,
          "must name one thing in @Input: an alias, an id, or a transform and perhaps its output.");
    }
    InputSpec.Ref ref;
    String name = given.get(0);
    if (!input.transform().isEmpty()) {
      ref = new InputSpec.ByTransform(name, orNull(input.output()));
      name += input.output().isEmpty() ? "" : "." + input.output();
    } else {
      ref = input.id().isEmpty() ? new InputSpec.ByAlias(name) : new InputSpec.ById(name);
      name = new DatasetName(name).alias();
    }
    Class<?> type = ParamSpec.boxed(parameter.getType());
    InputSpec.Delivery delivery = InputSpec.Delivery.VALUE;
    if (type == InputHandle.class) {
      delivery = InputSpec.Delivery.HANDLE;
      addTypeArgument(parameter);
    } else if (input.transform().isEmpty() || frameTypes.contains(type)) {
      delivery = InputSpec.Delivery.FRAME;
      frames.add(type);
    }
    InputSpec spec = new InputSpec(unused(name), ref, delivery, input.snapshot(), input.changes());
    builder.input(spec).inputTypes.put(spec.name(), type);
    return arguments -> arguments.input(spec.name(), type);
  }

  /** One dataset may be read twice, such as for its added rows and as a snapshot. */
  private String unused(String name) {
    List<String> taken = builder.inputs.stream().map(InputSpec::name).toList();
    String free = name;
    for (int number = 2; taken.contains(free); number++) {
      free = name + "#" + number;
    }
    return free;
  }

  private void addTypeArgument(Parameter parameter) {
    Object argument =
        parameter.getParameterizedType() instanceof ParameterizedType generic
            ? generic.getActualTypeArguments()[0]
            : null;
    if ((argument instanceof ParameterizedType generic ? generic.getRawType() : argument)
        instanceof Class<?> frame) {
      frames.add(frame);
    } else {
      builder.problem(
          "%s names no frame type. Write %s<Frame>."
              .formatted(describe(parameter), parameter.getType().getSimpleName()));
    }
  }

  private MethodCall.Argument invalid(Parameter parameter, String problem) {
    builder.problem(describe(parameter) + " " + problem);
    return arguments -> null;
  }

  private String describe(Parameter parameter) {
    return parameter.isNamePresent()
        ? "parameter '" + parameter.getName() + "'"
        : "parameter " + (List.of(method.getParameters()).indexOf(parameter) + 1);
  }

  private TransformDefinition finish() {
    // A type that is no frame at all is the planner's to explain, as it knows the engines.
    List<Class<?>> strangers = frames.stream().filter(type -> !frameTypes.contains(type)).toList();
    if (strangers.isEmpty() && frames.size() > 1) {
      builder.problem(
          frames.stream()
              .map(Class::getSimpleName)
              .collect(
                  Collectors.joining(
                      " and ", "its signature mixes ", ". Use one frame type throughout.")));
    } else if (!frames.isEmpty()) {
      builder.frameType(strangers.isEmpty() ? frames.iterator().next() : strangers.get(0));
    }
    if (builder.outputs.stream().allMatch(output -> output.store() == null)
        && builder.problems.isEmpty()
        && (annotation.materialized() || annotation.partitionBy().length > 0)) {
      builder.problem(
          annotation.materialized()
              ? "it is materialized but returns nothing. Return a frame."
              : "it has partitionBy but stores nothing. Add @Output or materialized = true.");
    }
    return builder.build();
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }
}
