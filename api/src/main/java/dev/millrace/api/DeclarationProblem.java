package dev.millrace.api;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * A mistake in a pipeline's declaration that belongs to no one transform. Planning reports it.
 *
 * @param method the annotated method at fault, if there is one
 */
public record DeclarationProblem(@Nullable Method method, String message) {}
