-- Types arg[2] after the field `price` in the file arg[1], takes the quick fix, saves, and prints
-- what the editor showed on the way.
local seen = {}

local function await(what, condition)
  assert(vim.wait(60000, condition), "no " .. what)
end

vim.cmd.edit(arg[1])
await("server", function()
  return #vim.lsp.get_clients({ bufnr = 0 }) == 1
end)

vim.fn.search("price")
vim.cmd.normal("A" .. arg[2])
await("diagnostic", function()
  return #vim.diagnostic.get(0) == 1
end)
local found = vim.diagnostic.get(0)[1]
seen.code = found.code
seen.marked =
  vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.hover()
await("hover", function()
  return vim.b.lsp_floating_preview ~= nil
end)
local hover = vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)
seen.hover = table.concat(vim.api.nvim_buf_get_lines(hover, 0, -1, true), "\n")

vim.lsp.buf.code_action({ context = { only = { "quickfix" } }, apply = true })
await("fix", function()
  return #vim.diagnostic.get(0) == 0
end)
vim.cmd.write()

local buffer = vim.api.nvim_get_current_buf()
vim.fn.search("Money", "b")
vim.lsp.buf.definition()
await("definition", function()
  return vim.api.nvim_get_current_buf() ~= buffer
end)
seen.definition = vim.api.nvim_buf_get_name(0)

io.stdout:write(vim.json.encode(seen))
