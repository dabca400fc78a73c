<# Each page as calls to the functions of document.typ. #>
<% macro drawing(block) %>
drawing(<< block.width >>, << block.height >>,
<% set paths = block.paths %>
<% if paths %>
"<svg xmlns='http://www.w3.org/2000/svg' viewBox='-1 -1 << block.width + 2 >> << block.height + 2 >>'>
<% for pen, lines in paths %>
<path d='<< lines|svg_path >>' <% if pen.width %>fill='none' stroke='#<< pen.colour >>' stroke-width='<< pen.width >>'<% else %>fill='#<< pen.colour >>'<% endif %><% if pen.dashed %> stroke-dasharray='1.5 1'<% endif %>/>
<% endfor %>
</svg>",
<% else %>
none,
<% endif %>
<% for x, baseline, text, size, pitch, colour, turned in block.rows %>
letters(<< x >>, << baseline >>, << size >>, << pitch|round(4)|string >>, "<< colour >>", << turned|lower >>, << text|quoted >>),
<% endfor %>
<% for x, baseline, text, size, font, align, colour, turned in block.labels %>
tag(<< x >>, << baseline >>, << size >>, "<< font >>", "<< align >>", "<< colour >>", << turned|lower >>, << text|typst >>),
<% endfor %>
)
<%- endmacro %>

<% macro flow(blocks) %>
flow(
<% for block in blocks %>
<% if block.kind == "drawing" %>
<< drawing(block) >>,
<% elif block.kind == "heading" %>
headline(<< block.size >>, "<< block.colour >>", << block.text|typst >>),
<% elif block.kind == "paragraph" %>
paragraph(<< block.size >>, "<< block.colour >>", << block.text|typst >>),
<% elif block.kind == "items" %>
items(<< block.size >>, << block.numbered|lower >>, << block.texts|map("typst")|join(", ") >>),
<% elif block.kind == "columns" %>
side-by-side((<% for width, _ in block.columns %><< width >>, <% endfor %>),
<% for _, column in block.columns %>
<< flow(column) >>,
<% endfor %>
),
<% endif %>
<% endfor %>
)
<%- endmacro %>

<% for page in pages %>
#sheet(<< page.width >>, << page.height >>, << page.margin >>, << page.top >>, << page.body_width >>,
<< drawing(page.frame) >>,
<< flow(page.blocks) >>)
<% endfor %>
