package dev.millrace.cli;

import static dev.millrace.cli.Programs.LOOPBACK;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkBuildInfo;

/** A Spark master and two workers on loopback, which have Spark's own jars and no others. */
final class StandaloneCluster {
  final String master;
  final List<Process> workers = new ArrayList<>();

  private final Programs programs;
  private final Path home;

  StandaloneCluster(Programs programs, Path home) throws Exception {
    this.programs = programs;
    this.home = home;
    programs.fetch(
        home.resolve("jars"),
        Programs.dependency("org.apache.spark", "spark-sql_2.13", SparkBuildInfo.spark_version()));
    int port = Programs.freePort();
    master = "spark://" + LOOPBACK + ":" + port;
    Process leader =
        start(
            home,
            "master.Master",
            "--host",
            LOOPBACK,
            "--port",
            Integer.toString(port),
            "--webui-port",
            "0");
    programs.await(leader, () -> programs.log(leader).contains("elected leader"));
    for (String name : List.of("first", "second")) {
      workers.add(
          start(
              home,
              "worker.Worker",
              "--host",
              LOOPBACK,
              "--webui-port",
              "0",
              "--cores",
              "1",
              "--memory",
              "1g",
              "--work-dir",
              home.resolve(name).toString(),
              master));
    }
    for (Process worker : workers) {
      programs.await(worker, () -> programs.log(worker).contains("Successfully registered"));
    }
  }

  /** What a driver needs to stay on loopback too. */
  Map<String, String> environment() {
    return Map.of(
        "SPARK_HOME",
        home.toString(),
        "SPARK_SCALA_VERSION",
        "2.13",
        "SPARK_LOCAL_IP",
        LOOPBACK,
        "SPARK_LOCAL_HOSTNAME",
        LOOPBACK,
        "SPARK_LOCAL_DIRS",
        home.resolve("scratch").toString());
  }

  /** Runs what the spark-submit script runs. */
  Process submit(Path folder, String... arguments) throws IOException {
    List<String> all =
        new ArrayList<>(
            List.of(
                "--master",
                master,
                "--conf",
                "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"));
    all.addAll(List.of(arguments));
    return start(folder, "SparkSubmit", all.toArray(String[]::new));
  }

  private Process start(Path folder, String program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(Programs.jvmFlags());
    command.addAll(
        List.of(
            "-Dspark.master.rest.enabled=false",
            "-cp",
            home.resolve("jars") + File.separator + "*",
            "org.apache.spark.deploy." + program));
    command.addAll(List.of(arguments));
    return programs.start(folder, environment(), command);
  }
}
