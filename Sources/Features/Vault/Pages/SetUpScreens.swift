import KorzoAPI
import Web

/// The tutorial, and choosing the ways to unlock: at first use, on a new device, and from the settings.
func setUpScreens() -> HTML {
  HTML {
    tutorialScreen()
    vaultScreen("pattern", t("New pattern")) {
      setUpSteps(current: 0)
      screenHead(.grid, t("Draw a pattern"), t("It opens the vault on this device."), when: "!again")
      screenHead(.grid, t("Draw it once more"), t("To be sure that you will remember it."), when: "again")
      patternPad()
      actions { screenLink("anew", t("Start again"), when: "again") }
    }
    questionScreen()
    recoveryKeyScreen()
  }
}

private func setUpSteps(current: Int) -> HTML {
  div(.set("data-when", "first")) { steps([t("Pattern"), t("Question"), t("Recovery key")], current: current) }
}

private func tutorialScreen() -> HTML {
  let slides: [(icon: Icon, heading: Phrase, text: Phrase)] = [
    (
      .vault, t("Photos and videos that only you can see"),
      t("They are encrypted on your device before they leave it. The server gets no picture, name or key.")
    ),
    (
      .pictures, t("Hold a finger for the menu"),
      t("Drag to import, to take a photo or to make an album, and let go. Ordinary buttons do the same.")
    ),
    (
      .grid, t("A pattern opens it"),
      t("It locks again when you leave it, or after five quiet minutes. Three wrong patterns lead to your question.")
    ),
    (
      .recovery, t("Keep your recovery key"),
      t("It opens the vault if you lose your phone. Nobody can reset it for you, not even the operator.")
    ),
  ]
  return vaultScreen("tutorial", t("Vault")) {
    div("vault-slides", .set("aria-live", "polite")) {
      for slide in slides {
        div("vault-slide") {
          div("hero") { slide.icon }
          h2 { slide.heading }
          p { slide.text }
        }
      }
    }
    div("vault-beads", .set("aria-hidden", "true")) { for _ in slides { span("") } }
    actions {
      button("button") {
        span(.set("data-when", "!last")) { t("Next") }
        span(.set("data-when", "last first")) { t("Set up the vault") }
        span(.set("data-when", "last !first")) { t("Done") }
      }
      screenLink("skip", t("Skip"))
    }
  }
}

private func questionScreen() -> HTML {
  let questions: [(name: String, text: Phrase)] = [
    ("toy", t("What did you call your favourite toy?")),
    ("teacher", t("What was your first teacher's nickname?")),
    ("trip", t("Where did you first travel alone?")),
    ("own", t("A question of my own")),
  ]
  return vaultScreen("question", t("Security question")) {
    setUpSteps(current: 1)
    p("hint") { t("It is asked after three wrong patterns. Choose one that only you can answer.") }
    fieldset("one-of card") {
      legend("unseen") { t("Question") }
      for question in questions {
        labelTag("tick") {
          inputTag(
            .set("type", "radio"), .set("name", "question"), .set("value", question.name),
            .flag("checked", question.name == questions[0].name))
          span(.set("data-question", question.name)) { question.text }
        }
      }
    }
    div(.set("data-when", "own")) { screenField("own", t("Your question"), longest: 120) }
    screenField("answer", t("Your answer"), longest: 200, hint: t("Capitals and spaces do not matter."))
    submit(t("Continue"))
  }
}

private func recoveryKeyScreen() -> HTML {
  vaultScreen("recovery-key", t("Recovery key")) {
    setUpSteps(current: 2)
    p("hint") {
      t("If this device is lost or its browser is cleared, this key is your way back in. It is shown only now.")
    }
    div("poster secret") {
      h2 { t("Recovery key of a Korzo vault") }
      p("mono vault-code", .id("vault-recovery-key"))
    }
    div("inline halves") {
      copyButton(t("Copy"), from: "vault-recovery-key")
      button("button quiet small", .set("type", "button"), .set("data-do", "download")) { t("Download") }
      button("button quiet small", .set("type", "button"), .flag("data-print")) { t("Print") }
    }
    div(.set("data-when", "!first")) { callout(.plain, t("The old key stops working when you confirm this one.")) }
    div("field") {
      labelTag("tick") {
        inputTag(.set("type", "checkbox"), .set("data-part", "saved"), .set("aria-describedby", "vault-saved-error"))
        span { t("I have saved it somewhere other than this device") }
      }
      p("error", .id("vault-saved-error"), .set("aria-live", "polite"))
    }
    actions {
      button("button") {
        span(.set("data-when", "first")) { t("Open the vault") }
        span(.set("data-when", "!first")) { t("Use this key") }
      }
    }
  }
}
