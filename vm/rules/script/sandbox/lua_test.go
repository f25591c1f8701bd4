package sandbox

import (
	"strings"
	"testing"
)

// Each answer is that of Lua 5.1, which TestAnswersAreLuas confirms.
var answers = []struct{ want, body string }{
	// gopher-lua by itself gets these wrong.
	{"21", `local a,b=1,2 a,b=b,a return a*10+b`},
	{"-171", `local q,r,s=1,2,-3 q,r,s=-r,-s,-q return q*100+r*10+s`},
	{"0", `local u={} local bonus=5 bonus=u.flying and 2 return bonus or 0`},
	{"3", `local n=0 for _,v in ipairs{1,2} do if false then n=99 end n=n+v end return n`},
	{"1", `local t={a=1} do local x,y,z=1,2,'a' end local n=0 for _ in next,t do n=n+1 end return n`},
	{"20", `local fs={} for i=1,3 do if i>0 then local x=i*10 fs[i]=function() return x end if i==2 then break end end end local a,b,c,d,e,g=7,7,7,7,7,7 return fs[2]()`},
	{"2", `local function f() return 1 end local f=function() return f()+1 end return f()`},
	{"13", `local t={3,1,2} t[#t]=nil table.sort(t) return t[1]*10+t[2]`},
	{"1", `local t={3,1,2} t[#t]=nil return table.remove(t) or -1`},
	{"3000", `local t={} for i=1,3000 do t[i]='x' end return #table.concat(t)`},
	{"25", `local function f(a) local b=5 a=math.abs(a) return a*10+b end return f(-2)`},
	{"2", `local function f() return 9 end return #{1,2,x=f()}`},
	{"50 50", `local t={` + strings.Repeat("50,", 50) + `x=tostring(1)} return #t.." "..t[1]`},
	{"52 1", `local t={` + strings.Repeat("1,", 50) + `unpack{7,8}} return #t.." "..t[1]`},
	{"1", `local n=0 for _ in pairs{1,2} do break end repeat do break end until false while true do n=n+1 break end return n`},
	{"3", `local n=0 while nil or n<3 do n=n+1 end return n`},
	{"3", `local n=0 local function lib() return {each=ipairs} end for _,v in lib().each{1,2} do n=n+v end return n`},
	{"10 11 inf", `return 0010 .." ".."010"+1 .." "..1e999`},
	{"0 3 4", `local a,b,c={},{1,2,3},{} a[5]=1 b[10]=1 for i=4,1,-1 do c[i]=i end return #a.." "..#b.." "..#c`},
	{"4", `local t,n={1,2,a=1,b=2},0 for k in pairs(t) do n=n+1 if k==2 then table.remove(t) end end return n`},
	{"0.3 1e+15 0.33333333333333 1e+14 -2.5", `return 0.1+0.2 .." "..1e15 .." "..1/3 .." "..tostring(1e14).." "..-2.5`},
	{"6", `local n=0 for i="1","3" do n=n+i end return n`},

	{"1 -1 0.5 0", `return -7%2 .." "..7%-2 .." "..5.5%1 .." "..1%0.1`},
	{"1024 0.125 3 2.5937424601 -8 1", `return 2^10 .." "..2^-3 .." "..9^0.5 .." "..1.1^10 .." "..(-2)^3 .." "..0^0`},
	{"true", `return 10^23==1e23 or 10^22==1e22 and 10^-5==1e-5 and 2^1024==math.huge`},
	{"true", `return "Z"<"a" and "a"<"ab" and "10"<"9" and "z"<"é" and ""<="" and 1~="1"`},
	{"16 100 nil nil 5 255 nil", `local t={} for i,v in ipairs{{"0x10"},{" 1e2 "},{"1_0"},{""},{"101",2},{"ff",16},{"0b1"}} do t[i]=tostring(tonumber(unpack(v))) end return table.concat(t," ")`},
	{"2 20 nil", `local i,t=1,{} i,t[i]=i+1,20 return i.." "..t[1].." "..tostring(t[2])`},
	{"1", `local a a,a=1,2 return a`},
	{"3 3 c", `local function f(...) local t={...} return select("#",...).." "..#t.." "..select(-1,...) end return f("a",nil,"c")`},
	{"7", `local o={n=3} function o:add(k) self.n=self.n+k return self end return o:add(1):add(3).n`},
	{"120", `local function f(n) if n==0 then return 1 end return n*f(n-1) end return f(5)`},
	{"done", `local function f(n) if n==0 then return "done" end return f(n-1) end return f(50000)`},
	{"1000", `local function f(n) if n==0 then return 0 end return 1+f(n-1) end return f(1000)`},
	{"BC 3 4 cba  é|", `return ("abcd"):sub(2,-2):upper().." "..table.concat({("a.b.c"):find("b.",1,true)}," ").." "..("abc"):reverse()..("%4s|"):format("é")`},
	{"  3|0.33|ff|1e+06|50%", `return string.format("%3d|%.2f|%x|%g|%s%%",3.7,1/3,255,1e6,50)`},
	{"0", `local t={} for i=1,20000 do t[i]=i end while #t>0 do t[#t]=nil end return #t`},
}

func TestAnswers(t *testing.T) {
	for _, c := range answers {
		for _, opts := range []Options{{}, {Watch: true}} {
			if got, err := evaluate(c.body, opts); got != c.want || err != nil {
				t.Errorf("%s\nwith %+v gave %q, %v; want %q", c.body, opts, got, err, c.want)
			}
		}
	}
}
