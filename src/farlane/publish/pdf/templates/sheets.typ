// Sheets to play from: each leaves room for a pencil.
#import "notes.typ": *

#let rule-height = 15pt
#let blanks(count) = block(above: 0pt, grid(
  columns: 1fr, rows: (rule-height,) * count, stroke: (bottom: hair), ..([],) * count,
))

#let caption(words) = block(sticky: true, above: 9pt, below: 4pt, label-text(fill: gold, size: 9.5pt, words))

// Boxes in fives, of which the last are crossed off.
#let track(total, lost: 0, side: 8pt) = par(justify: false, leading: 3pt, range(total).chunks(5).map(five => box(
  stack(dir: ltr, spacing: 2pt, ..five.map(at => box(width: side, height: side, stroke: 0.5pt + ink, if at >= total - lost {
    place(line(start: (0%, 0%), end: (100%, 100%), stroke: 0.6pt + ink))
    place(line(start: (100%, 0%), end: (0%, 100%), stroke: 0.6pt + ink))
  }))),
)).join(h(7pt, weak: true) + sym.zws))

#let scores(pairs, height: 20pt) = grid(
  columns: (1fr,) * pairs.len(), rows: (11pt, height), align: center + horizon,
  stroke: (x, y) => if y == 1 { 0.5pt + ink },
  ..pairs.map(pair => label-text(size: 8.2pt, pair.first())),
  ..pairs.map(pair => text(size: 13pt, lining(pair.last()))),
)

#let ruled(rows, least) = {
  block(below: 0pt, grid(
    columns: (1fr, auto), inset: (top: 5.5pt, bottom: 3.2pt), stroke: (bottom: hair),
    ..rows.map(((name, detail)) => (name, text(fill: quiet, detail))).flatten(),
  ))
  blanks(calc.max(1, least - rows.len()))
}

#let card(member) = {
  block(sticky: true, below: 7pt, grid(
    columns: (1fr, auto), align: bottom, column-gutter: 8pt,
    heading(level: 2, outlined: false, bookmarked: true, member.name),
    label-text(fill: gold, size: 10pt, dotted(member.roles)),
  ))
  block(below: 7pt, member.about.map(it => run-in(it.name, it.text) + if it.secret [ #secret-mark()]).join(h(1.2em, weak: true) + " "))
  grid(
    columns: (6fr, 3fr, 1fr), column-gutter: 7pt,
    scores(member.stats), scores(member.skills), scores((("Experience", str(member.experience)),)),
  )
  let longest = calc.max(0, ..member.own_skills.map(pair => pair.first().clusters().len()))
  let across = if longest > 20 { 2 } else if longest > 12 { 3 } else { 5 }
  for row in member.own_skills.chunks(across) {
    block(above: 6pt, width: 100% * row.len() / across, scores(row))
  }
  block(above: 8pt, grid(
    columns: (auto, 1fr), column-gutter: 8pt, align: horizon,
    label-text(fill: gold, size: 9.5pt)[Stamina #member.stamina], track(member.stamina),
  ))
  block(above: 9pt, grid(
    columns: (1fr, 1fr, 1.5fr), column-gutter: 12pt,
    caption("Weapons") + ruled(member.weapons, 5), caption("Gear") + ruled(member.gear, 5),
    {
      caption("Notes")
      let written = member.remarks.notes.len() + member.remarks.fields.len()
      if written > 0 { pad(top: 3pt, text(size: 8.6pt, remarks(member.remarks))) }
      blanks(calc.max(1, 5 - 2 * written))
    },
  ))
}

// A card is kept whole unless it is longer than a page.
#let member-sheet(member) = layout(room => {
  let framed = block.with(width: 100%, stroke: 0.7pt + ink, radius: 3pt, inset: 10pt, card(member))
  framed(breakable: measure(framed(), width: room.width).height > job.height * 0.7pt)
})

#let things(title, things, least) = {
  caption(title)
  for thing in things {
    block(width: 100%, spacing: 0pt, inset: (top: 5.5pt, bottom: 3.2pt), stroke: (bottom: hair), {
      if thing.secret [#secret-mark() ]
      if thing.name != "" [#strong(thing.name)#h(0.5em)]
      [#thing.text]
      remarks(thing.remarks)
    })
  }
  blanks(calc.max(2, least - 2 * things.len()))
}

#let ship-sheet(ship) = {
  block(below: 8pt, heading(level: 2, outlined: false, bookmarked: true, ship.name))
  ship.facts.map(((title, words)) => run-in(title, words)).join(h(1.2em, weak: true) + " ")
  caption[Hull #ship.hull of #ship.base-hull]
  track(ship.base-hull, lost: ship.base-hull - ship.hull, side: if ship.base-hull > 100 { 7pt } else { 11pt })
  block(sticky: true, above: 12pt, below: 0pt, label-text(fill: gold, size: 9.5pt)[Components #h(1fr) Destroyed])
  block(above: 2pt, below: 0pt, grid(
    columns: (120pt, 1fr, 26pt), inset: (top: 5.5pt, bottom: 3.2pt), stroke: (bottom: hair),
    ..(ship.components + ((name: "", text: "", working: true),) * 3).map(part => (
      part.name, text(fill: quiet, size: 0.92em, part.text), align(right, track(1, lost: int(not part.working), side: 6.5pt)),
    )).flatten(),
  ))
  if ship.cargo.len() > 0 { things("In the hold", ship.cargo, 0) }
  remarks(ship.remarks)
}

// A column of lists, which share its blank lines.
#let list-column(company, group, least) = {
  let lists = company.lists.filter(it => it.group == group)
  let share = calc.quo(least, lists.len())
  lists.enumerate().map(((at, it)) => {
    things(it.heading, it.rows, if at == lists.len() - 1 { least - at * share } else { share })
  }).join(v(4pt))
}

#let company-sheet(company) = {
  block(above: 22pt, below: 8pt, heading(level: 2, outlined: false, bookmarked: true, company.title))
  scores(company.sums, height: 26pt)
  remarks(company.remarks)
  block(above: 14pt, grid(
    columns: (1fr, 1fr), column-gutter: 18pt,
    list-column(company, "carried", 14), list-column(company, "standing", 13),
  ))
}

#let ledger(rows) = {
  let widths = (28pt, 36pt, 1fr, 56pt, 56pt, 56pt)
  let inset = (x: 4pt, top: 5.5pt, bottom: 3.2pt)
  let stroke = (x, y) => (bottom: hair, left: if x > 0 { hair })
  block(below: 0pt, table(
    columns: widths, inset: inset, stroke: stroke, align: (x, y) => if x == 2 { left } else { right },
    table.header(..("Turn", "Day", "Reason", "Credits", "Debt", "In hand").map(label-text.with(fill: gold, size: 9.5pt))),
    ..rows.flatten().map(lining),
  ))
  // Empty lines to the foot of the page.
  block(height: 1fr, above: 0pt, layout(room => {
    let count = calc.floor(room.height / rule-height)
    if count > 0 { grid(columns: widths, rows: (rule-height,) * count, stroke: stroke, ..([],) * (6 * count)) }
  }))
}
