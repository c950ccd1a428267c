package dev.millrace.cli;

import static dev.millrace.cli.Programs.LOOPBACK;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** An S3 server on loopback. Tests reach its files through the filer, and so not through S3A. */
final class Seaweed {
  static final String ACCESS_KEY = "test-access";
  static final String SECRET_KEY = "test-secret-7f3a9c";

  final String endpoint;

  private final HttpClient http =
      HttpClient.newBuilder()
          .proxy(HttpClient.Builder.NO_PROXY)
          .version(HttpClient.Version.HTTP_1_1)
          .build();
  private final int filerPort;

  Seaweed(Programs programs, Path folder) throws Exception {
    Path identities =
        Files.writeString(
            Files.createDirectories(folder).resolve("s3.json"),
            """
        {"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List"],
          "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}]}"""
                .formatted(ACCESS_KEY, SECRET_KEY));
    Set<Integer> free = new HashSet<>();
    while (free.size() < 8) {
      free.add(Programs.freePort());
    }
    Iterator<Integer> next = free.iterator();
    List<String> command =
        new ArrayList<>(
            List.of(
                System.getProperty("millrace.seaweedfs"),
                "server",
                "-dir=" + folder,
                "-ip=" + LOOPBACK,
                "-ip.bind=" + LOOPBACK,
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=64",
                "-volume.max=50",
                "-volume.minFreeSpace=100MiB",
                "-filer.localSocket=filer.sock",
                "-s3",
                "-s3.config=" + identities,
                "-s3.localSocket=s3.sock",
                "-s3.port.iceberg=0"));
    Map<String, Integer> ports = new HashMap<>();
    for (String server : List.of("master", "volume", "filer", "s3")) {
      ports.put(server, next.next());
      command.addAll(
          List.of(
              "-" + server + ".port=" + ports.get(server),
              "-" + server + ".port.grpc=" + next.next()));
    }
    filerPort = ports.get("filer");
    endpoint = "http://" + LOOPBACK + ":" + ports.get("s3");
    programs.await(programs.start(folder, Map.of(), command), this::answers);
  }

  private boolean answers() throws IOException, InterruptedException {
    try {
      http.send(
          HttpRequest.newBuilder(URI.create(endpoint)).build(),
          HttpResponse.BodyHandlers.discarding());
      return true;
    } catch (ConnectException notYet) {
      return false;
    }
  }

  /** The key starts with its bucket. */
  void put(String key, String content) throws Exception {
    send(request(key).PUT(HttpRequest.BodyPublishers.ofString(content)));
  }

  /** Every object below a folder, by its key. */
  Map<String, String> objects(String folder) throws Exception {
    Map<String, String> objects = new TreeMap<>();
    JsonNode listing =
        new ObjectMapper()
            .readTree(send(request(folder + "/").header("Accept", "application/json")));
    for (JsonNode entry : listing.path("Entries")) {
      String key = entry.get("FullPath").asText().substring("/buckets/".length());
      boolean isFolder = entry.get("Mode").asLong() >>> 31 == 1;
      objects.putAll(isFolder ? objects(key) : Map.of(key, send(request(key))));
    }
    return objects;
  }

  private HttpRequest.Builder request(String key) throws URISyntaxException {
    return HttpRequest.newBuilder(
        new URI("http", null, LOOPBACK, filerPort, "/buckets/" + key, null, null));
  }

  private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> response =
        http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode())
        .as("%s: %s", response.uri(), response.body())
        .isBetween(200, 299);
    return response.body();
  }
}
