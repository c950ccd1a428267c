package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Uses the report in the headless browser that {@code millrace.chromium} names. */
class ReportIT extends CommandTestBase {
  private static final String CHROMIUM = System.getProperty("millrace.chromium", "");
  private static final String MARKUP = "</script><img src=x onerror=top.broken=1><!--@style@";

  /**
   * Frames the report, runs a test's steps on it, and leaves what they saw as the document's only
   * text.
   */
  private static final String DRIVER =
      """
      <!doctype html><meta charset="utf-8"><iframe src="millrace-report.html" width="1400" height="900"></iframe><script>
      onload = async () => {
        const page = frames[0].document, seen = {};
        const one = (selector) => page.querySelector(selector), all = (selector) => [...page.querySelectorAll(selector)];
        const press = (key) => page.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
        const settle = () => new Promise((done) => setTimeout(done, 50));
        const search = (text) => { press('/'); page.activeElement.value = text; page.activeElement.dispatchEvent(new Event('input')); };
        const view = () => one('#graph > g').transform.baseVal.consolidate().matrix;
        try { %s } catch (error) { seen.error = String(error.stack); }
        document.documentElement.textContent = btoa(JSON.stringify(seen).replace(/[^ -~]/g, ' '));
      };
      </script>""";

  @BeforeEach
  void needsABrowser() {
    assumeTrue(!CHROMIUM.isEmpty(), "millrace.chromium does not name a browser");
  }

  private JsonNode browse(String steps) throws Exception {
    work.write("driver.html", DRIVER.formatted(steps));
    List<String> command =
        new ArrayList<>(
            List.of(
                CHROMIUM,
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + work.folder.resolveSibling("browser"),
                "--allow-file-access-from-files",
                "--virtual-time-budget=5000",
                "--dump-dom",
                work.folder.resolve("driver.html").toUri().toString()));
    if ("root".equals(System.getProperty("user.name"))) {
      command.add(1, "--no-sandbox");
    }
    Outcome browser =
        work.outcome(
                new ProcessBuilder(command)
                    .redirectOutput(work.folder.resolveSibling("out").toFile())
                    .redirectError(work.folder.resolveSibling("err").toFile())
                    .start())
            .exits(0);
    JsonNode seen =
        new ObjectMapper()
            .readTree(Base64.getDecoder().decode(browser.out().replaceAll("<[^>]*>|\\s", "")));
    assertThat(seen.path("error").asText()).isEmpty();
    return seen;
  }

  @Test
  void showsTheShopAndWorksByKeyboardAndPointer() throws Exception {
    work.copyExample("shop").millrace("run shop").exits(0);
    work.millrace("report shop").exits(0);
    assertThat(Files.readString(work.folder.resolve("millrace-report.html")))
        .doesNotContain("Annika");
    work.millrace("report shop --rows 2").exits(0);
    JsonNode seen =
        browse(
            """
        seen.overview = one('#panel').textContent;
        seen.succeeded = all('.node.transform.succeeded').length;
        seen.lanes = all('.lane').length;
        seen.overflowing = all('.node').filter((node) => node.querySelector('.name').getBBox().width > node.querySelector('rect').getBBox().width).length;
        search('by_customer');
        press('Enter');
        seen.dataset = one('#panel').textContent;
        press('Escape');
        press('ArrowLeft');
        seen.writer = one('#panel h2').textContent;
        one('#panel a[href*="paid"]').click();
        await settle();
        seen.linked = one('#panel h2').textContent;
        const { a: scale, e: left } = view();
        press('+');
        seen.zoomed = view().a > scale;
        press('0');
        one('#graph').dispatchEvent(new PointerEvent('pointerdown', { clientX: 10, clientY: 10, buttons: 1 }));
        frames[0].dispatchEvent(new PointerEvent('pointermove', { clientX: 60, clientY: 10, buttons: 1 }));
        seen.panned = Math.round(view().e - left);
        const background = () => getComputedStyle(page.body).backgroundColor, before = background();
        one('#theme').click();
        seen.themed = background() !== before;
        search('customers/current');
        press('Enter');
        seen.rows = all('.rows tr').length;""");
    assertThat(seen.get("overview").asText()).contains("2 rows quarantined to rejects/orders");
    assertThat(seen.get("succeeded").asInt()).isEqualTo(8);
    assertThat(seen.get("lanes").asInt()).isEqualTo(8);
    assertThat(seen.get("overflowing").asInt()).isZero();
    assertThat(seen.get("dataset").asText())
        .contains("sales/by_customer", "from paid.amount", "decimal(22,2)", "v0");
    assertThat(seen.get("writer").asText()).isEqualTo("byCustomer");
    assertThat(seen.get("linked").asText()).isEqualTo("paid");
    assertThat(seen.get("zoomed").asBoolean()).isTrue();
    assertThat(seen.get("panned").asInt()).isEqualTo(50);
    assertThat(seen.get("themed").asBoolean()).isTrue();
    assertThat(seen.get("rows").asInt()).isEqualTo(3);
  }

  @Test
  void tiesChecksToTheirRunsAndColumnsToTheirSources() throws Exception {
    work.pipeline(
            """
        @Transform(description = "Every order") @Incremental @Output("kept")
        public Frame keep(@Input("orders") Frame in) { return in; }
        @Checks("keep")
        public List<Check> kept() { return List.of(Check.that("large", col("amount").gt(10)).orQuarantine("rejects")); }
        @Transform public Frame doubled(@Input("kept") Frame in) { return in.select(col("amount").plus(col("amount")).as("twice")); }
        @Transform @Output("sums") public Frame sum(@Input(transform = "doubled") Frame in) { return in; }
        @Transform @Output("strict") public Frame refuse(@Input("orders") Frame in) { return in; }
        @Checks("refuse")
        public List<Check> strict() { return List.of(Check.that("huge", col("amount").gt(99))); }
        @Transform public Frame after(@Input("strict") Frame in) { return in; }
        """)
        .write("in/1.csv", "id,amount\n1,10\n2,25\n3,5\n")
        .write("millrace.yaml", "sources: {orders: in}");
    work.millrace("run").exits(1);
    work.write("in/2.csv", "id,amount\n4,40\n").millrace("run --select keep+").exits(0);
    work.millrace("report").exits(0);
    JsonNode seen =
        browse(
            """
        const open = (text) => { search(text); press('Enter'); return one('#panel').textContent; };
        seen.overview = one('#panel').textContent;
        seen.quarantine = open('rejects');
        seen.unstored = open('doubled');
        seen.faded = all('.node.faded .name').map((name) => name.textContent);
        seen.byStatus = open('upstream_failed');
        seen.byCheck = open('huge');
        open('sums.twice');
        page.activeElement.blur();
        press('/');
        seen.reselected = page.activeElement.selectionEnd - page.activeElement.selectionStart;
        page.activeElement.blur();
        one('.marked summary').click();
        await settle();
        seen.trace = one('.marked ul').textContent;
        one('.marked a[href*="orders"]').click();
        await settle();
        seen.landed = [one('#panel h2').textContent, page.activeElement.querySelector('.marked .mono').textContent];
        press('ArrowRight');
        seen.moved = one('#panel h2').textContent;

        const wheel = (ctrlKey) => one('#graph').dispatchEvent(new WheelEvent('wheel', { deltaY: 9, ctrlKey, cancelable: true }));
        seen.scrolls = [wheel(false)];
        Object.assign(document.querySelector('iframe'), { width: 800, height: 500 });
        await settle();
        frames[0].scrollTo(0, page.body.scrollHeight);
        seen.scrolls.push(wheel(false), wheel(true));
        one('#panel a[href*="kept"], #panel a[href*="strict"]').click();
        await settle();
        const heading = one('#panel h2').getBoundingClientRect();
        seen.headingShown = heading.top >= 0 && heading.bottom <= 500;""");
    assertThat(seen.get("overview").asText())
        .containsPattern("FailuresrefuseIn an earlier run, 2.*Broken checks.*refuse huge");
    assertThat(seen.get("quarantine").asText())
        .contains("The rows that broke the check large", "2 rows quarantined to rejects at 2")
        .doesNotContain("Every order");
    assertThat(seen.get("unstored").asText()).contains("doubled").doesNotContain("Wrote");
    assertThat(seen.get("faded")).map(JsonNode::asText).contains("strict").doesNotContain("kept");
    assertThat(seen.get("byStatus").asText()).contains("transformafter", "In an earlier run");
    assertThat(seen.get("byCheck").asText()).contains("huge on refuse");
    assertThat(seen.get("reselected").asInt()).isEqualTo("sums.twice".length());
    assertThat(seen.get("trace").asText())
        .isEqualTo("doubled.twicekept.amountorders.amount (source)");
    assertThat(seen.get("landed")).map(JsonNode::asText).containsExactly("orders", "amount");
    assertThat(seen.get("moved").asText()).isIn("keep", "refuse");
    assertThat(seen.get("scrolls")).map(JsonNode::asBoolean).containsExactly(false, true, false);
    assertThat(seen.get("headingShown").asBoolean()).isTrue();
  }

  @Test
  void namesDescriptionsAndErrorsStayText() throws Exception {
    work.pipeline(
        """
        @Transform(name = "<b>bold", description = "%1$s", tags = "%1$s")
        public void odd() { throw new IllegalStateException("%1$s"); }
        """
            .formatted(MARKUP));
    work.millrace("run -e local").exits(1);
    work.millrace("report").exits(0);
    JsonNode seen =
        browse(
            """
        seen.overview = one('#panel').textContent;
        one('.node').dispatchEvent(new MouseEvent('click', { bubbles: true }));
        await settle();
        seen.details = [one('#panel h2'), one('#panel p'), one('#panel .chip:last-child')].map((element) => element.textContent);
        seen.injected = all('img, b').length + (window.broken ?? 0);""");
    assertThat(seen.get("overview").asText()).contains("Failures", MARKUP);
    assertThat(seen.get("details"))
        .extracting(JsonNode::asText)
        .containsExactly("<b>bold", MARKUP, MARKUP);
    assertThat(seen.get("injected").asInt()).isZero();
  }

  @Test
  void aSearchBringsOneOf500TransformsToAReadableSize() throws Exception {
    work.pipeline(
        IntStream.range(0, 500)
            .mapToObj(
                number ->
                    "@Transform @Output(\"table%1$d\") public Frame step%1$d(@Input(\"%2$s\") Frame in) { return in; }\n"
                        .formatted(number, number == 0 ? "orders" : "table" + (number - 1) / 3))
            .collect(Collectors.joining()));
    work.millrace("report").exits(0);
    JsonNode seen =
        browse(
            """
        seen.nodes = all('.node').length;
        search('step499');
        press('Enter');
        const box = one('.node.selected').getBoundingClientRect();
        seen.height = box.height;
        seen.shown = all('.node:not(.hidden)').length;
        seen.visible = page.elementFromPoint(box.x + box.width / 2, box.y + 5).closest('.node') === one('.node.selected');""");
    assertThat(seen.get("nodes").asInt()).isEqualTo(1001);
    assertThat(seen.get("shown").asInt())
        .as("a source, and seven transforms with their datasets")
        .isEqualTo(15);
    assertThat(seen.get("height").asInt()).isGreaterThan(30);
    assertThat(seen.get("visible").asBoolean()).isTrue();
  }
}
