// The entries for factions and places, and the index.
#import "notes.typ": *

#let place-label(id) = label("place-" + str(id))
#let faction-label(id) = label("faction-" + str(id))

// A long book is set in parts, so a link may lead to a heading that this part lacks.
// Such links are given their pages when the parts are joined, by joining.py.
#let go-to(target, body) = link(if job.part.whole { target } else { "farlane:" + str(target) }, body)
#let folio(location) = location.page() + job.part.pages-before
#let page-of(target) = context lining(str(
  if job.part.whole { locate(target).page() } else { job.part.page-of.at(str(target)) },
))

#let entry-heading(name, target, aside, lead: none) = block(
  sticky: true, width: 100%, above: 20pt, below: 5pt, inset: (bottom: 4pt), stroke: (bottom: 0.6pt + ink),
  grid(
    columns: (auto, 1fr, auto), align: bottom,
    lead, [#heading(level: 2, outlined: false, bookmarked: true, name)#target],
    pad(left: 6pt, text(fill: gold, size: 11pt, aside)),
  ),
)

#let byline(parts, concealed) = block(sticky: true, above: 0pt, below: 6pt, {
  set par(justify: false)
  text(style: "italic", fill: quiet, size: 0.95em, dotted(parts))
  if concealed != "" [ #secret-mark(words: concealed)]
})

#let news-entry(line) = block(below: 6pt, {
  run-in(line.day, line.text)
  if line.secret [ #secret-mark(words: "not heard by the players")]
})

#let faction-entry(faction) = {
  let swatch = pdf.artifact(image(faction.swatch, width: 10pt))
  entry-heading(faction.name, faction-label(faction.id), none, lead: pad(right: 5pt, swatch))
  byline((faction.size,), faction.concealed)
  let names = faction.places.map(it => go-to(place-label(it.id), it.name))
  let holds = if names != () { block(par(justify: false, run-in("Holds", names.join(", ") + "."))) }
  let told = remarks(faction.remarks, secrets: faction.secrets)
  let facts = block(par(justify: false, faction.facts.map(it => run-in(..it)).join(linebreak())))
  let halves = (if faction.description != "" { par(faction.description) }, facts, holds, told).filter(it => it != none)
  // Side by side, unless there is only one thing to say.
  if halves.len() < 2 { halves.join() } else {
    grid(columns: (1fr, 1fr), column-gutter: 20pt, halves.slice(0, -1).join(), halves.last())
  }
}

// Short facts go two abreast, and long ones take a row.
#let facts(pairs) = if pairs.len() > 0 {
  set text(size: 8.2pt, hyphenate: false)
  set par(justify: false, leading: 0.35em)
  let short = pairs.filter(pair => pair.last().clusters().len() <= 18)
  let long = pairs.filter(pair => pair not in short)
  block(width: 100%, stroke: (y: hair), inset: (y: 4pt), breakable: pairs.any(pair => pair.last().len() > 400), grid(
    columns: (46pt, 1fr, 46pt, 1fr), column-gutter: 3pt, row-gutter: 4pt,
    ..short.map(((title, words)) => (label-text(title), words)).flatten(),
    ..if calc.odd(short.len()) { ([], []) },
    ..long.map(((title, words)) => (label-text(title), grid.cell(colspan: 3, words))).flatten(),
  ))
}

// Paragraphs and not blocks, which take Typst twice the memory, and a large book has thousands.
#let world-entry(body, lead, indent) = {
  let brief = if body.brief != "" { text(size: 0.9em, fill: quiet, " " + body.brief + ".") }
  par(hanging-indent: indent, lead + if body.main [The main world.] else [#body.paragraph#brief])
  if not body.main and (body.facts, body.secrets, body.remarks.notes, body.remarks.fields).join() != () {
    pad(left: indent, facts(body.facts) + remarks(body.remarks, secrets: body.secrets))
  }
}

#let orbit-entry(orbit) = {
  let number = box(width: 12pt, text(fill: gold, str(orbit.number)))
  world-entry(orbit, number + strong(orbit.name) + emph(", " + orbit.kind + ". "), 12pt)
  for moon in orbit.moons { world-entry(moon, h(20pt) + emph(moon.name + ". "), 20pt) }
  if orbit.minor_moons != "" {
    par(hanging-indent: 20pt, h(20pt) + text(size: 0.9em, fill: quiet, orbit.minor_moons + "."))
  }
}

#let way(way) = {
  if way.id != none { go-to(place-label(way.id), way.name) } else { way.name }
  if way.facts != "" { text(fill: quiet, size: 0.9em, " (" + way.facts + ")") }
  if way.secret [ #secret-mark()]
}

#let ways(routes) = if routes.len() > 0 {
  block(par(justify: false, run-in("Routes", routes.map(way).join(", "))))
  for route in routes.filter(it => it.remarks.notes + it.remarks.fields != ()) {
    block(sticky: true, emph[The route to #route.name:])
    remarks(route.remarks)
  }
}

// One block of plain paragraphs, since a large book has hundreds.
#let brief-box(brief) = block(
  width: 100%, fill: rgb("#fbf3f2"), stroke: (left: 1.6pt + red), inset: (x: 6pt, y: 5pt), below: 8pt,
  {
    set text(size: 8.2pt, hyphenate: false)
    set par(justify: false, leading: 0.38em, spacing: 0.6em, linebreaks: "simple")
    block(sticky: true, below: 0.6em, label-text(fill: red, "Brief · for the referee only") + linebreak() + strong(brief.pitch))
    for (title, words) in brief.rows { par(hanging-indent: 6pt, strong(title + ". ") + words) }
  },
)

#let place-entry(entry) = {
  let system = entry.system
  entry-heading(entry.name, place-label(entry.id), if entry.label != none { lining(entry.label) })
  let holder = if entry.faction != none { (go-to(faction-label(entry.faction.id), entry.faction.name),) } else { () }
  let sheet = if entry.chart-page != none { (go-to(label("sheet-" + entry.chart-page))[sheet~#entry.chart-page],) } else { () }
  byline(entry.facts + holder + sheet, entry.concealed)
  if entry.brief != none { brief-box(entry.brief) }
  block(stroke: if system == none { hair }, below: if system == none { 8pt } else { 2pt }, breakable: false, {
    let shown = if system == none { "The chart around " } else { "The stars and orbits of " }
    image(entry.diagram, width: 100%, alt: shown + entry.name)
    if system != none { block(above: 1pt, below: 0pt, inset: (bottom: 6pt), text(size: 7.6pt, style: "italic", fill: quiet, system.stars)) }
  })
  if entry.description != "" { par(entry.description) }
  if system != none {
    let main = system.main
    if main.paragraph != "" { par(main.paragraph) }
    facts(main.facts + entry.profile)
    ways(entry.routes)
    let told(secret) = system.pirates.filter(it => it.secret == secret).map(it => (it.title, it.text))
    for (title, words) in told(false) { block(run-in(title, words)) }
    let both(key) = entry.remarks.at(key) + main.remarks.at(key)
    remarks((fields: both("fields"), notes: both("notes"), length: both("length")), secrets: main.secrets + told(true) + entry.secrets)
    set text(size: 8.6pt)
    set par(leading: 0.45em, spacing: 0.7em)
    system.orbits.map(orbit-entry).join()
  } else {
    facts(entry.profile)
    ways(entry.routes)
    remarks(entry.remarks, secrets: entry.secrets)
  }
}

#let index(rows) = {
  set text(size: 8.6pt)
  set par(justify: false, hanging-indent: 8pt, leading: 0.4em)
  let initial = none
  for row in rows {
    let opens = row.initial != initial
    initial = row.initial
    block(breakable: false, above: if opens { 11pt } else { 4.2pt }, below: 4.2pt, {
      if opens { block(below: 5pt, text(size: 11pt, fill: gold, initial)) }
      let within = if row.within != none { text(fill: quiet)[ (#row.within)] }
      grid(
        columns: (1fr, auto, 18pt), align: (left, right + bottom, right + bottom),
        par(go-to(place-label(row.id), if within == none { row.name } else { emph(row.name) + within })),
        pad(left: 3pt, text(fill: quiet, size: 0.9em, lining(row.label))),
        go-to(place-label(row.id), page-of(place-label(row.id))),
      )
    })
  }
}
