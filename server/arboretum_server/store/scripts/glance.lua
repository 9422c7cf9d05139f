#!lua flags=no-writes
-- Returns 1 if the log's head is the given one, and the chat has nothing after the message heard.
local log, chat, id, tag, heard = KEYS[1], KEYS[2], ARGV[1], ARGV[2], tonumber(ARGV[3])

local head = redis.pcall('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if not head or head[1] ~= id or head[2][2] ~= tag then return 0 end
return (not heard or redis.call('XLEN', chat) <= heard) and 1 or 0
