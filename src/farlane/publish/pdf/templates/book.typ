#import "places.typ": *
#import "sheets.typ": company-sheet, ledger, member-sheet, ship-sheet, things
#show: house
#set text(size: 9.4pt)
#set par(leading: 0.52em, spacing: 0.8em)
#set block(spacing: 0.8em)
#set columns(gutter: 20pt)
#set list(indent: 2pt, spacing: 0.52em)
#set enum(indent: 2pt, spacing: 0.52em)
#show heading: set par(justify: false, leading: 0.35em)
#show heading: set text(weight: "regular", hyphenate: false)
#show heading.where(level: 2): set text(size: 14pt)
#show heading.where(level: 2): set block(spacing: 0pt)
#show heading.where(level: 1): it => block(width: 100%, below: 14pt, {
  block(width: 100%, below: 2pt, inset: (bottom: 8pt), stroke: (bottom: 1pt + ink), text(size: 25pt, it.body))
  block(above: 2pt, line(length: 100%, stroke: 0.3pt + ink))
})

// A word wider than a column may break anywhere.
#show regex("\\S{32,}"): it => it.text.clusters().join(sym.zws)

#let across = job.width * 1pt - 2 * job.margins.x * 1pt

// A long book is set in parts, as book_parts.py explains. A short one is a single part.
#let part = job.part
#let has(section) = section in part.sections
#let end-of-entries() = locate(<end-of-entries>).position()

// The entries on a page, from the one that is carried over to it.
#let entries-on(number) = {
  let entries = query(heading.where(level: 2))
  let starting = entries.filter(it => it.location().page() == number)
  let earlier = entries.filter(it => it.location().page() < number)
  let at-the-top(at) = at.y < job.margins.top * 1pt + 24pt and at.x < across / 2
  let carried-over = if number == 1 and part.resumes != none { part.resumes.entries }
    else if starting != () and at-the-top(starting.first().location().position()) { () }
    else if earlier != () { (earlier.last().body.text,) }
    else if part.resumes != none { (part.resumes.entries.last(),) }
  carried-over + starting.map(it => it.body.text)
}

// The title at the left and, at the right, the chapter or the first and last entries of the page.
#let running-head(chapter, guides) = context {
  let number = here().page()
  if query(heading.where(level: 1)).any(it => it.location().page() == number) { return }
  if part.goes-on and number == end-of-entries().page { return }
  let names = if guides { entries-on(number) } else { (chapter,) }
  let guide = (names.first(), names.last()).dedup().join(" – ")
  set text(size: 9pt, fill: quiet)
  one-line(job.title, across * 0.42, style: label-text)
  h(1fr)
  one-line(guide, across * 0.55, style: emph)
}

#let running-foot = context if here().page() > 1 or part.resumes == none [
  #label-text(size: 8.5pt, job.copy) #h(1fr) #lining(str(folio(here())))
]

// Leaves empty as much of the first page as the part before has filled.
#let resume(at) = {
  if at.x * 1pt > across / 2 { colbreak() }
  block(height: (at.y - job.margins.top) * 1pt, spacing: 0pt)
}

#let chapter(title, body, columns: 1, guides: false) = page(columns: columns, header: running-head(title, guides), {
  let titled = [#heading(title)#label("chapter-" + title.replace(" ", "-"))]
  if part.resumes != none { resume(part.resumes) }
  if part.opens { if columns == 1 { titled } else { place(top, float: true, scope: "parent", clearance: 16pt, titled) } }
  body
})

// What the parts that follow need to know of this one, and the bookmarks of the whole.
#let marks = context [#metadata((
  headings: query(heading).map(it => (
    level: it.level, title: it.body.text, label: if it.has("label") { str(it.label) } else { "" },
    page: folio(it.location()), x: it.location().position().x.pt(), y: it.location().position().y.pt(),
  )),
  last-page: counter(page).final().first() + part.pages-before,
  stopped: if part.goes-on {
    let end = end-of-entries()
    (x: end.x.pt(), y: end.y.pt(), entries: entries-on(end.page))
  },
))<marks>]

#let contents = {
  let dots = repeat(gap: 4pt, text(fill: quiet)[.])
  set text(size: 12pt, number-type: "lining")
  show outline.entry: set block(above: 11pt)
  set outline.entry(fill: dots)
  // In parts, it is set before its chapters are known, so it keeps room for them all.
  if part.whole { outline(title: none, depth: 1) } else {
    block(height: 200pt, for it in part.contents {
      block(above: 11pt, go-to(label(it.label))[#it.title #box(width: 1fr, dots) #it.page])
    })
  }
}

#let cover = page(margin: 30pt, rect(width: 100%, height: 100%, stroke: 1.2pt + ink, inset: 3pt, rect(
  width: 100%, height: 100%, stroke: 0.4pt + ink, inset: 36pt,
  align(center, {
    v(1.1fr)
    text(size: if job.title.clusters().len() > 44 { 22pt } else { 40pt }, par(leading: 0.45em, job.title))
    v(10pt)
    text(size: 13pt, style: "italic", fill: quiet, job.subtitle)
    v(1fr)
    pdf.artifact(image(job.cover, width: 380pt))
    v(1fr)
    text(size: 13pt)[A pilot’s book for the crew of #emph(job.ship.name)]
    v(6pt)
    label-text(size: 12pt, fill: if job.players { quiet } else { red }, job.copy)
    v(0pt)
    label-text(size: 12pt, job.date)
    v(0.4fr)
  }),
)))

#if has("opening") { cover }

#set page(
  margin: (x: job.margins.x * 1pt, top: job.margins.top * 1pt, bottom: job.margins.bottom * 1pt),
  numbering: "1",
  footer: running-foot,
  background: context if not part.whole and here().page() == counter(page).final().first() { marks },
)

#if has("opening") { page({
  heading(outlined: false, bookmarked: true)[Contents]
  contents
  v(26pt)
  set par(justify: true)
  columns(2, {
    block(label-text(fill: gold, size: 11pt)[Reading an entry])
    if job.has-systems [
      A system’s diagram has its stars at the left, and its orbits numbered outwards. The main
      world is ringed, and moons lie under their planet. The diagram is not to scale.

    ]
    [A place with no worlds to show is outlined on a piece of the chart. A port has work, a market and repairs.]
    colbreak()
    block(label-text(fill: gold, size: 11pt, job.copy))
    if job.players [This book holds only what the crew knows. There may be more out there.] else {
      [Keep this book from the players: they can have a copy of their own. What they do not know is marked #secret-mark() or set apart:]
      secret-box(([Hooks, secrets and pirates not yet found look like this.],))
    }
  })
  remarks(job.remarks)
}) }

#let overview = {
  v(1fr)
  align(center, whole-chart())
  v(1fr)
  block(stroke: (top: hair), inset: (top: 6pt), legend(3, job.legend-row * 1pt))
}
#let chart-page(sheet) = {
  entry-heading("Sheet " + sheet.label, label("sheet-" + sheet.label), sheet.bearings)
  align(center + horizon, box(stroke: hair, image(sheet.file, width: sheet.width * 1pt, alt: "Sheet " + sheet.label + " of the chart")))
}
#if has("chart") {
  chapter("The chart", (..if part.opens { (overview,) }, ..job.chart-pages.map(chart-page)).join(pagebreak()))
}

#let entries(title, records, entry, columns: 1) = if records.len() > 0 {
  chapter(title, columns: columns, guides: true, {
    set par(justify: true)
    records.map(entry).join()
    if part.goes-on [#block(height: 0pt, spacing: 0pt)<end-of-entries>]
  })
}
#entries("Factions", job.factions, faction-entry)
#if has("news") and job.news.len() > 0 { chapter("News", columns: 2, job.news.map(news-entry).join()) }
#entries("Places", job.places, place-entry, columns: 2)
#if has("crew") {
  if job.members.len() > 0 { chapter("The crew", job.members.map(member-sheet).join()) }
  chapter("The ship", ship-sheet(job.ship) + company-sheet(job.company))
  if job.laid-up.len() > 0 { chapter("Ships laid up", job.laid-up.map(ship-sheet).join(v(22pt))) }
  if job.threads.len() + job.people.len() > 0 {
    chapter("Threads and people", columns: 2, things("Open threads", job.threads, 0) + things("People", job.people, 0))
  }
  chapter("The ledger", ledger(job.ledger))
}
// A short index is shared evenly among its columns, and a long one flows.
#if job.index.len() > 110 { chapter("Index of places", columns: 3, index(job.index)) } else if job.index != () {
  let thirds = job.index.chunks(calc.ceil(job.index.len() / 3))
  chapter("Index of places", grid(columns: (1fr,) * 3, column-gutter: 20pt, ..thirds.map(index)))
}
