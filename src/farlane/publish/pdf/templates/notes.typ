// Users' notes and custom fields, and the way a secret is marked.
#import "style.typ": *

#let code(words) = text(font: "DejaVu Sans Mono", size: 0.8em, words)

// A node of Markdown's tree, or a run of text.
#let markdown(node) = {
  if type(node) == str { return node }
  let kind = node.type
  if kind == "table" {
    let rows = node.children.map(part => part.children).join()
    set par(justify: false)
    return table(
      columns: rows.first().children.len(), inset: (x: 3pt, y: 3pt), stroke: (x: none, y: hair),
      ..rows.map(row => row.children.map(markdown)).join(),
    )
  }
  let parts = node.children.map(markdown)
  let body = [#parts.join()]
  if kind == "paragraph" { body + parbreak() }
  else if kind == "heading" { block(sticky: true, above: 1em, strong(body)) }
  else if kind in ("strong", "th") { strong(body) }
  else if kind == "em" { emph(body) }
  else if kind == "s" { strike(body) }
  else if kind in ("softbreak", "hardbreak") { linebreak() }
  else if kind == "code_inline" { code(node.text) }
  else if kind in ("code_block", "fence") { raw(node.text, block: true) }
  else if kind == "bullet_list" { list(..parts) }
  else if kind == "ordered_list" { enum(start: node.start, ..parts) }
  else if kind == "blockquote" { block(inset: (left: 8pt), emph(body)) }
  else if kind == "hr" { line(length: 30%, stroke: hair) }
  else if kind == "link" and node.address != none { link(node.address, underline(stroke: hair, body)) }
  else { body }
}

#let run-in(title, body, fill: quiet) = [#label-text(fill: fill, title)#h(0.45em)#body]

#let secret-mark(words: "secret") = box(
  stroke: 0.5pt + red, inset: (x: 2pt), outset: (top: 1pt, bottom: 2pt), radius: 1pt,
  label-text(fill: red, size: 0.85em, words),
)

#let secret-box(parts, breakable: false) = if parts.len() > 0 {
  block(
    width: 100%, fill: rgb("#fbf3f2"), stroke: (left: 1.6pt + red), inset: (x: 6pt, y: 5pt),
    above: 0.8em, below: 0.8em, breakable: breakable, 
    {
      block(sticky: true, below: 0.55em, label-text(fill: red, "Secret · for the referee only"))
      parts.join(parbreak())
    },
  )
}

// What is open, then one box of all that is secret.
#let remarks(of, secrets: ()) = {
  let field(field) = run-in(field.name, field.text)
  let note(note) = [#note.tree.map(markdown).join()]
  for open in of.fields.filter(it => not it.secret) { block(field(open)) }
  for open in of.notes.filter(it => not it.secret) {
    block(width: 100%, stroke: (left: hair), inset: (left: 6pt, y: 1.5pt), note(open))
  }
  let titled = secrets.map(((title, words)) => [#emph(title + ".") #words])
  // A box is kept whole, under its warning, unless it might outgrow a column.
  let lines = of.length + secrets.map(((_, words)) => words.len() / 50 + words.split("\n").len()).sum(default: 0)
  secret-box(
    titled + of.fields.filter(it => it.secret).map(field) + of.notes.filter(it => it.secret).map(note),
    breakable: lines > 24,
  )
}
