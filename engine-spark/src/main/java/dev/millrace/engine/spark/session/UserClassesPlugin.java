package dev.millrace.engine.spark.session;

import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;

/** Gives each task of the embedded Spark the class loader of the engine that started it. */
public final class UserClassesPlugin implements SparkPlugin {
  @Override
  public DriverPlugin driverPlugin() {
    return new DriverPlugin() {};
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorPlugin() {
      @Override
      public void onTaskStart() {
        UserClasses.byId(TaskContext.get().getLocalProperty(UserClasses.JOB_PROPERTY))
            .ifPresent(Thread.currentThread()::setContextClassLoader);
      }
    };
  }
}
