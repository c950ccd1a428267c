package dev.millrace.runtime.plan;

import dev.millrace.api.plan.Plan;
import java.util.List;
import java.util.Map;

/**
 * A graph with no problems, and what calling its portable transforms showed.
 *
 * @param inputs by step and input name, the scan that a step with learned outputs was given
 * @param outputs by step and output name, the plan of each output that could be learned
 */
public record RunPlan(
    List<Step> steps,
    Map<Step, Map<String, Plan>> inputs,
    Map<Step, Map<String, Plan>> outputs,
    List<Problem> warnings) {}
