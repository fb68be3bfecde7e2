-- Tests `glspv --lsp` with Neovim's client, configured by the Lua block of the page in arg[1].

local TIMEOUT_MS = 20000

local function assert_equal(actual, expected)
  assert(vim.deep_equal(actual, expected),
    ('expected %s, got %s'):format(vim.inspect(expected), vim.inspect(actual)))
end

local function wait_until(description, condition)
  assert(vim.wait(TIMEOUT_MS, function() return condition() and true or false end, 5),
    'timeout before ' .. description)
end

local directory = vim.fn.tempname()
local function write_file(name, lines)
  vim.fn.mkdir(vim.fs.dirname(directory .. '/' .. name), 'p')
  vim.fn.writefile(lines, directory .. '/' .. name)
end

local function open_file(name)
  vim.cmd.edit(directory .. '/' .. name)
  wait_until('the client attaches', function() return vim.lsp.get_clients({ bufnr = 0 })[1] end)
  return vim.api.nvim_get_current_buf()
end

-- `expected` has 'LINE: MESSAGE' for each diagnostic.
local function wait_for_diagnostics(buffer, expected)
  local actual
  vim.wait(TIMEOUT_MS, function()
    actual = vim.tbl_map(function(item) return item.lnum + 1 .. ': ' .. item.message end,
      vim.diagnostic.get(buffer))
    table.sort(actual)
    return vim.deep_equal(actual, expected)
  end, 5)
  assert_equal(actual, expected)
end

local function move_cursor(pattern)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search(pattern, 'c') > 0, 'the buffer lacks ' .. pattern)
end

local function request_at(pattern, method, extra_params)
  move_cursor(pattern)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local response = client:request_sync('textDocument/' .. method,
    vim.tbl_extend('force', params, extra_params or {}), TIMEOUT_MS, vim.api.nvim_get_current_buf())
  assert(response and not response.err, vim.inspect(response))
  return response.result
end

local function get_field_values(items, field)
  return vim.tbl_map(function(item) return item[field] end, items)
end

local function get_line(buffer, number)
  return vim.api.nvim_buf_get_lines(buffer, number - 1, number, true)[1]
end

vim.cmd('filetype on')
assert(loadstring(table.concat(vim.fn.readfile(arg[1]), '\n'):match('```lua\n(.-)```')))()

write_file('glspv_flags.txt', { '-Iinclude', '-DCOUNT=4' })
write_file('include/light.glsl', {
  'struct Light { vec3 color; float range; };',
  'float attenuate(Light light, float d) { return light.range / d * COUNT * gl_FragCoord.w; }',
})
write_file('other.frag', {
  '#version 450',
  '#include <light.glsl>',
  'float f(Light l) { return attenuate(l, 1.0); }',
})
write_file('main.frag', {
  '#version 450',
  '#include <light.glsl>',
  '#define FIRST(d) attenuate(lights[0], d)',
  'layout(binding = 0) uniform Scene { float time; Light lights[COUNT]; };',
  'layout(location = 0) out vec4 result;',
  '#if COUNT > 8',
  'inactive text',
  '#endif',
  'void main() {',
  '    /* 日本語 😀 */ int unused; result = vec4(lights[1].color, FIRST(time));',
  '}',
})

local header = open_file('include/light.glsl')
assert(request_at('COUNT', 'hover').contents.value:find('#define COUNT 4', 1, true))
local main = open_file('main.frag')
local warning = "10: unused variable 'unused'"
wait_for_diagnostics(main, { warning })
assert_equal(vim.diagnostic.get(main)[1].col, get_line(main, 10):find('unused') - 1)
wait_for_diagnostics(header, {})
wait_until('the inactive line is highlighted', function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos(main, 6, 3) or {}
  return tokens[1] and tokens[1].type == 'comment'
end)

-- An unsaved edit of the header reaches its includer.
vim.api.nvim_buf_set_lines(header, 2, 2, true, { 'float broken = nope;' })
local message = "use of undeclared identifier 'nope'"
wait_for_diagnostics(header, { '3: ' .. message })
wait_for_diagnostics(main, { warning, '2: in an included file: ' .. message })

-- The remaining requests run with that error, and with an incomplete statement.
vim.api.nvim_buf_set_lines(main, 10, 10, true, { '    result.x = attenuate(lights[2], lights[3]. ' })
assert_equal(request_at('time;', 'hover').contents.value,
  '```glsl\nfloat time\n```\n\nmember of Scene: offset 0, size 4 (std140)')
local after_dot = [[\[3\]\.\zs ]]
assert_equal(get_field_values(request_at(after_dot, 'completion').items, 'label'), { 'color', 'range' })
local help = request_at(after_dot, 'signatureHelp')
assert_equal({ help.signatures[1].label, help.activeParameter },
  { 'float attenuate(Light light, float d)', 1 })
assert_equal(get_field_values(request_at('main', 'documentSymbol'), 'name'),
  { 'FIRST', 'Scene', 'result', 'main' })
assert_equal(#request_at('attenuate', 'references', { context = { includeDeclaration = true } }), 4)

move_cursor([[\[1\]\.\zscolor]])
vim.lsp.buf.definition()
wait_until('the jump to the definition', function() return vim.api.nvim_get_current_buf() == header end)
assert_equal(vim.api.nvim_win_get_cursor(0), { 1, 20 })

move_cursor('attenuate')
vim.lsp.buf.rename('fade')
wait_until('the rename', function() return get_line(main, 3) == '#define FIRST(d) fade(lights[0], d)' end)
assert_equal(get_line(main, 11), '    result.x = fade(lights[2], lights[3]. ')
assert_equal(get_line(vim.fn.bufnr('other.frag'), 3), 'float f(Light l) { return fade(l, 1.0); }')

vim.api.nvim_buf_set_lines(main, 10, 11, true, {})
vim.api.nvim_buf_set_lines(header, 2, 3, true, {})
wait_for_diagnostics(main, { warning })
print('passed')
