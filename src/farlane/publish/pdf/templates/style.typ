// What the handout and the book share. All text comes from the job as strings, never as markup.
#let job = json("job.json")

#let ink = rgb("#14161c")
#let quiet = rgb("#555b69")
#let gold = rgb("#8f5a00")
#let red = rgb("#a31b2e")
#let hair = 0.4pt + rgb("#9a9fab")

#let label-text(body, fill: quiet, size: 0.92em) = text(
  fill: fill, size: size, tracking: 0.04em, smallcaps(all: true, body),
)
#let lining(body) = text(number-type: "lining", number-width: "tabular", body)
#let dotted(parts) = parts.join([~· ])

#let house(body) = {
  set document(title: job.title, date: none)
  set page(width: job.width * 1pt, height: job.height * 1pt)
  set text(font: ("Libertinus Serif", "New Computer Modern", "DejaVu Sans Mono"), fill: ink, lang: "en", region: "gb")
  body
}

// One line, made smaller if that is what it takes to fit, and then cut short.
#let one-line(words, room, least: 0.75, style: it => it) = context {
  let width = measure(style(words)).width
  if width <= room { return box(style(words)) }
  let scale = calc.max(least, room / width * 0.98)
  let letters = words.clusters()
  let kept = calc.floor(letters.len() * room / (width * scale)) - 2
  let shown = if width * scale <= room { words } else { letters.slice(0, calc.max(1, kept)).join() + "…" }
  box(width: room, text(size: scale * 1em, box(width: 2 * room, style(shown))))
}

#let whole-chart() = image(job.chart.file, width: job.chart.width * 1pt, alt: "The chart of " + job.title)

#let legend(columns, row) = {
  let rows = calc.ceil(job.legend.len() / columns)
  set par(leading: 0.25em, justify: false)
  set text(size: 7.2pt)
  grid(
    columns: (1fr,) * columns,
    ..job.legend.chunks(rows).map(keys => grid(
      columns: (20pt, 1fr), rows: row, column-gutter: 4pt, align: horizon,
      ..keys.map(key => (pdf.artifact(image(key.file, width: 20pt)), key.label)).flatten(),
    )),
  )
}
