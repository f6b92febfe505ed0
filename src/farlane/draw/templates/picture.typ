// An SVG picture that fills its page. No user's text is ever read as Typst.
#let (width, height) = json(bytes(sys.inputs.points))
#set page(width: width * 1pt, height: height * 1pt, margin: 0pt)
#image("picture.svg", width: 100%, height: 100%)
