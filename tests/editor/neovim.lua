-- Opens the file named on the command line with the set-up of docs/editors.md, and prints what Neovim then knows.
local setup, file = arg[1], arg[2]
local patience = 120000

dofile(setup)
vim.cmd("filetype on")
vim.cmd.edit(vim.fn.fnameescape(file))
assert(vim.wait(patience, function() return #vim.diagnostic.get(0) > 0 end), "no diagnostics came")

local function text_of(line, from, to)
  return vim.api.nvim_buf_get_text(0, line, from, line, to, {})[1]
end

local diagnostic = vim.diagnostic.get(0)[1]
local client = vim.lsp.get_clients({ name = "glassjs" })[1]
vim.fn.search("\\*")
local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
local hover = client:request_sync("textDocument/hover", place, patience, 0).result

local seen = {
  message = diagnostic.message,
  underlined = text_of(diagnostic.lnum, diagnostic.col, diagnostic.end_col),
  hover = hover.contents.value,
  hovered = text_of(hover.range.start.line, hover.range.start.character, hover.range["end"].character),
}

vim.lsp.buf.code_action({ apply = true })
assert(vim.wait(patience, function() return vim.bo.filetype ~= "javascript" end), "no listing was opened")
seen.listing = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
io.stdout:write(vim.json.encode(seen))
