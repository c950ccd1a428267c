package dev.millrace.runtime.secret;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretsTest {
  private final Secrets secrets =
      new Secrets(
          Map.of(
              "STAGE",
              "prod",
              "PIN",
              "1234",
              "WEAK",
              "hunter2",
              "LONG",
              "production",
              "A",
              "ab-cd",
              "B",
              "cd-ef"));

  @Test
  void aShortWordOrNumberIsMaskedOnlyWhereItIsWhole() {
    secrets.expand("${env:STAGE} ${env:PIN}");

    assertThat(secrets.mask("w/prod/gold/products prod_id pin1234 51234 prod"))
        .isEqualTo("w/***/gold/products prod_id pin*** 51234 ***");
  }

  @Test
  void aShortWordIsMaskedWithTheWordThatItWasPutIn() {
    assertThat(secrets.mask(secrets.expand("s3a://lake_${env:STAGE}x/products")))
        .isEqualTo("s3a://***/products");
  }

  @Test
  void anyOtherValueIsMaskedWhereverItIs() {
    secrets.expand("${env:WEAK} ${env:LONG} ${env:A} ${env:B}");

    assertThat(secrets.mask("xhunter25 reproductions ab-cd-ef")).isEqualTo("x***5 re***s ***");
  }

  @Test
  void aNameStaysWholeAndSparesNothingElse() {
    secrets.reveal("LONG");
    secrets.spare("gold/production");
    secrets.spare("production");

    assertThat(secrets.mask("gold/production: password=production"))
        .isEqualTo("gold/production: password=***");
    assertThat(secrets.mask("production")).isEqualTo("production");
  }
}
