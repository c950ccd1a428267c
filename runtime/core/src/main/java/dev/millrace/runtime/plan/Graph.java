package dev.millrace.runtime.plan;

import java.util.List;

/**
 * The checked graph of a request.
 *
 * @param steps each after its upstream steps
 */
public record Graph(
    PlanRequest request, List<Step> steps, List<Problem> problems, List<Problem> warnings) {}
