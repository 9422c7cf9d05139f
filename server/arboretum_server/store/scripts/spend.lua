#!lua
-- Counts one use against a rate. The key holds the time at which all its uses will have been earned
-- back. Returns 0, or how many milliseconds to wait, in which case nothing is counted.
-- Nor is it if the last argument is "look".
local key, now, period, cost = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])

local earned = tonumber(redis.call('GET', key) or 0)
-- No use puts it so far ahead, even from a call that was held up, so the clock has gone back.
if earned > now + period + 10000 then earned = now end
earned = math.max(earned, now) + cost
if earned - now > period + 0.5 then return math.ceil(earned - now - period) end
if ARGV[4] == 'look' then return 0 end
redis.call('SET', key, string.format('%.3f', earned), 'PX', math.ceil(earned - now) + 1)
return 0
