#!lua flags=no-writes
-- Returns the last message that an account has read, whether it has looked at the result, and then
-- the author of each later message that is somebody else's and still has its text.
local seen, chat, account, result_field = KEYS[1], KEYS[2], ARGV[1], ARGV[2]

-- A damaged key counts as empty, so that it can't keep a player from their list of games.
local marks = redis.pcall('HMGET', seen, account, result_field)
local read = tonumber(string.match(marks[1] or '', '^%d%d?%d?%d?$')) or 0
local found = {read, marks[2] and 1 or 0}
for _, message in ipairs(redis.pcall('XRANGE', chat, (read + 1) .. '-0', '+')) do
  local author, text = message[2][4], message[2][8]
  if author ~= account and text ~= '' then found[#found + 1] = author end
end
return found
