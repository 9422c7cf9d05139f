#!lua
-- Puts a game in the operator's lists, as store/scripts/append.lua does. If the log has moved on,
-- that script has done so since.
local log, unfinished, finished, attention = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local game, revision, time, state, attention_time = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]
local kept_time = ARGV[6] -- a game with this time in `attention` stays there

local length = redis.pcall('XLEN', log)
if type(length) == 'number' and length > tonumber(revision) then return end

if state == 'unfinished' then redis.call('ZADD', unfinished, time, game) else redis.call('ZREM', unfinished, game) end
if state == 'finished' then redis.call('ZADD', finished, time, game) else redis.call('ZREM', finished, game) end
if redis.call('ZSCORE', attention, game) == kept_time then return end
if attention_time == '' then redis.call('ZREM', attention, game) else redis.call('ZADD', attention, attention_time, game) end
