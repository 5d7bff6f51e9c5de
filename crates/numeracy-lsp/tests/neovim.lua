-- Drives a numeracy language server with Neovim's own client (0.11 or later):
--
--     nvim --clean --headless -l neovim.lua numeracy lsp --model MODEL
--
-- It dismisses a finding, so give the server a dismissals file that can be thrown away.
-- For a model of other reports, set these to text that suits it:
local before = vim.env.NUMERACY_LSP_BEFORE or 'The left ventricle is normal in size. EF is '
local wrong = vim.env.NUMERACY_LSP_WRONG or '5.5'
local right = vim.env.NUMERACY_LSP_RIGHT or '55'
local after = vim.env.NUMERACY_LSP_AFTER or '%.'
local typed = vim.env.NUMERACY_LSP_TYPED or 'The left ventr'
local completed = vim.env.NUMERACY_LSP_COMPLETED or 'The left ventricle'
local field = vim.env.NUMERACY_LSP_FIELD or 'age: 61'

local command = { unpack(arg) }
assert(#command > 0, "give the server's command line")
local patience = 120000
local lead = '😀 ' .. before

local function wait(what, condition)
  assert(vim.wait(patience, condition, 10), 'timed out waiting for ' .. what)
end

local function line(row)
  return vim.api.nvim_buf_get_lines(0, row, row + 1, true)[1]
end

local function run(encoding, filetype, fileformat, dismiss)
  local exit_status, published
  local name = 'numeracy-' .. encoding
  vim.lsp.config(name, {
    cmd = command,
    filetypes = { filetype },
    capabilities = { general = { positionEncodings = { encoding } } },
    on_exit = function(status) exit_status = status end,
    handlers = {
      ['textDocument/publishDiagnostics'] = function(error, params, context)
        vim.lsp.diagnostic.on_publish_diagnostics(error, params, context)
        published = params.version
      end,
    },
  })
  vim.lsp.enable(name)

  local path = vim.fn.tempname() .. (filetype == 'markdown' and ' é.md' or ' é.txt')
  local ending = fileformat == 'dos' and '\r\n' or '\n'
  local file = assert(io.open(path, 'wb'))
  file:write(table.concat({ '---', field, '---', lead .. wrong .. after, '' }, ending))
  file:close()
  vim.cmd.edit(vim.fn.fnameescape(path))
  local buffer = vim.api.nvim_get_current_buf()
  assert(vim.bo.fileformat == fileformat and vim.bo.filetype == filetype)

  -- The diagnostic that starts at this byte of this row, once the newest text has been checked.
  local function diagnostic(row, column)
    wait('diagnostics', function() return published == vim.lsp.util.buf_versions[buffer] end)
    return vim.iter(vim.diagnostic.get(buffer)):find(function(found)
      return found.lnum == row and found.col == column
    end)
  end

  local function act(row, column, title)
    vim.api.nvim_win_set_cursor(0, { row + 1, column })
    vim.lsp.buf.code_action({
      apply = true,
      filter = function(action) return action.title == title end,
    })
  end

  local slip = assert(diagnostic(3, #lead), 'the slip is not marked')
  assert(slip.end_col == #lead + #wrong, 'the mark ends in the wrong place')
  local client = vim.lsp.get_clients({ name = name })[1]
  assert(client.offset_encoding == encoding, client.offset_encoding)
  print(encoding .. ' diagnostic: ' .. slip.message)

  local function ask(method, row, column)
    local character = vim.str_utfindex(line(row), encoding, column)
    local response = assert(client:request_sync(method, {
      textDocument = { uri = vim.uri_from_bufnr(buffer) },
      position = { line = row, character = character },
    }, patience, buffer))
    return assert(response.result, vim.inspect(response))
  end

  local hover = ask('textDocument/hover', 3, #lead).contents.value
  assert(hover:find('Expected', 1, true), hover)
  print(encoding .. ' hover: ' .. hover)

  act(3, #lead, ('Change %s to %s'):format(wrong, right))
  wait('the fix', function() return line(3) == lead .. right .. after end)
  assert(not diagnostic(3, #lead), 'the fixed number is still marked')

  vim.api.nvim_buf_set_text(0, 1, 0, 1, 0, { 'x' })
  assert(diagnostic(1, 0).code == 'unknown-field')
  act(1, 0, ('Change x%s to %s'):format(field:match('[^:]*'), field:match('[^:]*')))
  wait('the field', function() return line(1) == field end)

  vim.api.nvim_buf_set_lines(0, 3, 3, true, { '😀 ' })
  for _, character in ipairs(vim.fn.split(typed, '\\zs')) do
    vim.api.nvim_buf_set_text(0, 3, #line(3), 3, #line(3), { character })
  end
  local item = assert(ask('textDocument/completion', 3, #line(3)).items[1], 'no completion')
  vim.lsp.util.apply_text_edits({ item.textEdit }, buffer, encoding)
  assert(vim.startswith(line(3), '😀 ' .. completed), line(3))
  print(encoding .. ' completion: ' .. line(3))
  vim.api.nvim_buf_set_lines(0, 3, 4, true, {})

  if dismiss then
    vim.api.nvim_buf_set_text(0, 3, #lead, 3, #lead + #right, { wrong })
    assert(diagnostic(3, #lead), 'the slip is not marked again')
    act(3, #lead, ('Dismiss: %s is right'):format(wrong))
    wait('the dismissal', function() return not diagnostic(3, #lead) end)
    vim.api.nvim_buf_set_lines(0, 3, 3, true, { '' })
    assert(not diagnostic(4, #lead), 'the dismissal did not survive an edit')
  end

  client:stop()
  wait('the server to exit', function() return exit_status ~= nil end)
  assert(exit_status == 0, 'the server exited with ' .. exit_status)
end

run('utf-16', 'text', 'dos', false)
run('utf-8', 'markdown', 'unix', true)
print('all passed\n')
