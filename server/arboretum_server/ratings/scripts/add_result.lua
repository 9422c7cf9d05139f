#!lua
-- Adds a game's entry to the results. Returns 0, and does nothing, if the game has had another
-- entry since the caller looked, or if the next entry belongs in another part of the stream.
local counted, part, records = KEYS[1], KEYS[2], KEYS[3]
local game, old_tag, new_tag, entry = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local first, last = tonumber(ARGV[5]), tonumber(ARGV[6])

local number = tonumber(redis.call('HGET', counted, '#') or 0) + 1
if (redis.call('HGET', counted, game) or '') ~= old_tag then return 0 end
if number < first or number > last then return 0 end

if number == 1 then redis.call('HSETNX', records, '#', '0:') end -- so a missing one is a lost one
redis.call('XADD', part, string.format('%d-0', number), 'entry', entry)
redis.call('HSET', counted, '#', string.format('%d', number))
if new_tag == '' then redis.call('HDEL', counted, game) else redis.call('HSET', counted, game, new_tag) end
return 1
