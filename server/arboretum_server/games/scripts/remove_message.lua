#!lua
-- Erases one chat message's text. Returns 0 if there is no such message, or it has no text.
-- An entry of a stream can't be changed, so the chat is written anew.
local chat, number = KEYS[1], tonumber(ARGV[1])

local messages = redis.call('XRANGE', chat, '-', '+')
local fields = messages[number] and messages[number][2]
if not fields or fields[8] == '' then return 0 end
fields[8] = ''
redis.call('DEL', chat)
for _, message in ipairs(messages) do redis.call('XADD', chat, message[1], unpack(message[2])) end
return 1
