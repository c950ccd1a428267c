package dev.millrace.api;

import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reads one class's transforms, hooks and checks into a pipeline's builder. */
final class AnnotatedClass {
  private static final List<Class<? extends Annotation>> MARKS =
      List.of(
          Transform.class,
          Pipeline.class,
          OnSuccess.class,
          OnFailure.class,
          Checks.class,
          Output.class,
          Incremental.class);

  private final Class<?> type;
  private final PipelineDefinition.Builder pipeline;

  AnnotatedClass(Class<?> type, PipelineDefinition.Builder pipeline) {
    this.type = type;
    this.pipeline = pipeline;
  }

  /** The annotated methods, inherited ones too, by name, as reflection has no order of its own. */
  static List<Method> methodsOf(Class<?> type) {
    List<Method> all = new ArrayList<>();
    for (Class<?> level = type;
        level != null && level != Object.class;
        level = level.getSuperclass()) {
      all.addAll(List.of(level.getDeclaredMethods()));
    }
    Arrays.stream(type.getMethods()).filter(Method::isDefault).forEach(all::add);
    Map<String, Method> bySignature = new TreeMap<>();
    for (Method method : all) {
      if (!method.isSynthetic() && MARKS.stream().anyMatch(method::isAnnotationPresent)) {
        bySignature.putIfAbsent(
            method.getName() + " " + Arrays.toString(method.getParameterTypes()), method);
      }
    }
    return List.copyOf(bySignature.values());
  }

  /** Reflection fails for a whole class when one signature names a type that is missing. */
  static DeclarationProblem unloadable(Class<?> type, Throwable failure) {
    Throwable missing = failure.getCause() instanceof ClassNotFoundException cause ? cause : null;
    return new DeclarationProblem(
        null,
        missing == null
            ? "%s cannot be loaded: %s".formatted(type.getName(), describe(failure))
            : "%s uses %s, which is not on the class path. Add the engine or library that has it."
                .formatted(type.getName(), missing.getMessage()));
  }

  static String describe(Throwable failure) {
    boolean wrapper =
        failure instanceof InvocationTargetException
            || failure instanceof ExceptionInInitializerError;
    Throwable cause = failure.getCause();
    return wrapper && cause != null ? describe(cause) : failure.toString();
  }

  void readNewObject() {
    Object made;
    try {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      made = constructor.newInstance();
    } catch (NoSuchMethodException | InstantiationException e) {
      problem(
          null,
          type.getName()
              + " cannot be made. Give it a constructor that takes nothing, and make it neither"
              + " abstract nor an inner class, or hand an object to PipelineDefinition.builder.");
      return;
    } catch (ReflectiveOperationException e) {
      problem(null, "the constructor of " + type.getName() + " threw " + describe(e));
      return;
    } catch (LinkageError e) {
      pipeline.problem(unloadable(type, e));
      return;
    }
    read(made, false);
  }

  void read(Object target, boolean readyMade) {
    Pipeline annotation = type.getAnnotation(Pipeline.class);
    if (annotation != null && !annotation.engine().isEmpty()) {
      pipeline.engine(annotation.engine());
    }
    try {
      List<Method> methods = methodsOf(type);
      if (methods.isEmpty()) {
        problem(null, type.getName() + " declares nothing. Mark a method with @Transform.");
      }
      List<String> own = new ArrayList<>();
      FrameTypes frameTypes = new FrameTypes(type.getClassLoader());
      for (Method method : methods) {
        if (method.isAnnotationPresent(Transform.class)) {
          TransformDefinition transform =
              AnnotatedTransform.read(new DeclaringMethod(method, target, readyMade), frameTypes);
          own.add(transform.name());
          pipeline.add(transform);
        } else if (method.isAnnotationPresent(Incremental.class)
            || (method.isAnnotationPresent(Output.class) && !type.isRecord())) {
          problem(method, "it has @Output or @Incremental but would never run. Add @Transform.");
        }
      }
      methods.forEach(method -> attach(new DeclaringMethod(method, target, readyMade), own));
    } catch (LinkageError | TypeNotPresentException e) {
      pipeline.problem(unloadable(type, e));
    }
  }

  private void attach(DeclaringMethod declared, List<String> own) {
    OnSuccess success = declared.method().getAnnotation(OnSuccess.class);
    if (success != null) {
      hook(
          declared,
          success.value().length == 0 ? own : List.of(success.value()),
          TransformBuilder::onSuccess);
    }
    OnFailure failure = declared.method().getAnnotation(OnFailure.class);
    if (failure != null) {
      hook(
          declared,
          failure.value().length == 0 ? own : List.of(failure.value()),
          TransformBuilder::onFailure);
    }
    Checks checks = declared.method().getAnnotation(Checks.class);
    if (checks != null) {
      checks(declared, checks);
    }
  }

  private void hook(
      DeclaringMethod declared,
      List<String> transforms,
      BiFunction<TransformBuilder, Hook, TransformBuilder> add) {
    List<Class<?>> taken = List.of(declared.method().getParameterTypes());
    if (!taken.isEmpty() && !taken.equals(List.of(TransformContext.class))) {
      problem(declared.method(), "a hook takes a TransformContext or nothing.");
      return;
    }
    if (transforms.isEmpty()) {
      problem(
          declared.method(),
          "the hook would never run, as its class has no @Transform. Name the transforms that it is for.");
    }
    Hook hook = taken.isEmpty() ? context -> declared.call() : context -> declared.call(context);
    for (String transform : transforms) {
      pipeline.attach(
          new Attachment(declared.method(), transform, builder -> add.apply(builder, hook)));
    }
  }

  private void checks(DeclaringMethod declared, Checks annotation) {
    Method method = declared.method();
    Object returned;
    try {
      returned = method.getParameterCount() == 0 ? declared.call() : null;
    } catch (Exception e) {
      problem(
          method,
          e instanceof MillraceException ? String.valueOf(e.getMessage()) : "it threw " + e);
      return;
    }
    Collection<?> items =
        returned instanceof Collection<?> many ? many : Collections.singleton(returned);
    if (!items.stream().allMatch(Check.class::isInstance)) {
      problem(method, "a @Checks method takes nothing and returns a List<Check>.");
    } else if (!annotation.input().isEmpty() && !annotation.output().isEmpty()) {
      problem(method, "@Checks names both an input and an output. Give each its own method.");
    } else {
      List<Check> checks = items.stream().map(Check.class::cast).toList();
      pipeline.attach(
          new Attachment(
              method,
              annotation.value(),
              builder -> narrow(builder.checkedBy(method), annotation, checks)));
    }
  }

  private static TransformBuilder narrow(TransformBuilder builder, Checks to, List<Check> checks) {
    if (!to.input().isEmpty()) {
      return builder.inputChecks(to.input(), checks);
    }
    return to.output().isEmpty()
        ? builder.checks(checks)
        : builder.outputChecks(to.output(), checks);
  }

  private void problem(@Nullable Method method, String message) {
    pipeline.problem(new DeclarationProblem(method, message));
  }
}
