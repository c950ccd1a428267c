package dev.millrace.runtime.plan;

import dev.millrace.api.plan.Plan;
import java.util.List;
import java.util.Map;

/**
 * A graph with no problems, and what calling its portable transforms showed.
 *
 * @param outputs by step and output name, the plan of each output that could be learned. Its leaves
 *     are scans of sources named as the step's inputs are
 */
public record RunPlan(
    List<Step> steps, Map<Step, Map<String, Plan>> outputs, List<Problem> warnings) {}
