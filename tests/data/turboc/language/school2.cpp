// What school textbooks teach: friends, pointers to members, conversions, templates and manipulators.
#include <iostream.h>
#include <fstream.h>
#include <iomanip.h>
#include <string.h>
#include <stdio.h>
#include <conio.h>
#include <stdlib.h>
#include <math.h>
#include <ctype.h>
enum boolean {false,true};
const int MAX=3;
class B; class A{int a; public: A(int x=1):a(x){} friend int sum(A&,B&); friend class C; int get() const {return a;} static int n; A& self(){return *this;}};
int A::n=4;
class B{int b; public: B(){b=2;} friend int sum(A&,B&); void show(A&);};
class C{public: int peek(A&a){return a.a;}};
int sum(A&x,B&y){return x.a+y.b;}
class String{char*p;int len;public: String(){len=0;p=0;} String(const char*s){len=strlen(s);p=new char[len+1];strcpy(p,s);} String(const String&s){len=s.len;p=new char[len+1];strcpy(p,s.p);} ~String(){delete p;}
 friend String operator+(const String&,const String&); friend int operator<=(const String&s,const String&t){return s.len<=t.len;} char&operator[](int i){return p[i];} operator char*(){return p;} void operator=(const String&s){len=s.len;p=new char[len+1];strcpy(p,s.p);} int operator()(int a,int b){return a+b;} };
String operator+(const String&s,const String&t){String r;r.len=s.len+t.len;r.p=new char[r.len+1];strcpy(r.p,s.p);strcat(r.p,t.p);return r;}
class M{public:int x,y; void set(int a){x=a;y=2*a;}};
class Shape{public: virtual float area()=0; virtual void name(){cout<<"shape";} virtual ~Shape(){cout<<"~S";}};
class Named{public: int id; Named(){id=7;} virtual void who(){cout<<"named";}};
class Sq:public Named,public Shape{float s;public: Sq(float a):s(a){} float area(){return s*s;} void name(){cout<<"sq"<<id;} void who(){cout<<"who"<<s;} ~Sq(){cout<<"~Q";}};
template<class T> class List{ struct Node{T v;Node*next;}; Node*h; public: List(){h=NULL;} void add(T v); T first(){return h->v;} int size();};
template<class T> void List<T>::add(T v){Node*n=new Node;n->v=v;n->next=h;h=n;}
template<class X> int List<X>::size(){int c=0;for(Node*n=h;n;n=n->next)c++;return c;}
template<class T> void swap(T&a,T&b){T t=a;a=b;b=t;}
template<class T> void bsort(T a[],int n){for(int i=0;i<n;i++)for(int j=0;j<n-1;j++)if(a[j]>a[j+1])swap(a[j],a[j+1]);}
struct date{int d,m,y;}; struct stu{char name[10];date dob;} s[2]={{"al",{1,2,3}},"bo",4,5,6};
inline int sq(int x){return x*x;} float area(float r); int area(int a,int b=2){return a*b;} float area(float r){return r*2;}
class Deg{public: float d; Deg(float x){d=x;} }; class Rad{float r;public: Rad(){r=0;} Rad(float x){r=x;} operator Deg(){return Deg(r*57);} };
ostream& rs(ostream&o){return o<<"Rs ";}
class P{protected:int v;public:P(int x){v=x;} void show(){cout<<v;}}; class Q:private P{public:Q(int x):P(x+1){} void show(){P::show();cout<<v;}};
int main(){ A a,arr[MAX]={A(1),A(2),5}; B b; C c; cout<<sum(a,b)<<c.peek(arr[2])<<A::n<<a.self().get()<<endl;
 String s1="ab",s2("cd"),s3; s3=s1+s2; s3[0]='X'; cout<<(char*)s3<<(s1<=s3)<<s1(1,2)<<strlen(s3)<<endl;
 int M::*px=&M::y; void (M::*pf)(int)=&M::set; M m,*pm=&m; (m.*pf)(3); cout<<m.*px; (pm->*pf)(4); cout<<pm->*px<<endl;
 Sq*q=new Sq(1.5); Shape*sh=q; Named*nm=q; sh->name(); nm->who(); cout<<sh->area()<<(sh==q)<<((Sq*)sh)->id; delete sh; cout<<endl;
 List<float> l; l.add(1.5); l.add(2.5); List<char*> k; k.add("hi"); cout<<l.first()<<l.size()<<k.first()<<endl;
 int v[]={3,1,2}; float w[]={2.5,1.5}; bsort(v,3); bsort(w,2); cout<<v[0]<<v[2]<<w[0]<<s[1].dob.y<<s[1].name<<endl;
 boolean ok=true; cout<<ok<<sq(3)<<area(2.0f)<<area(3,4)<<rs<<setw(5)<<setfill('#')<<12<<endl; Rad r(2); Deg d=r; cout<<d.d; Q qq(1); qq.show();
 int (*p2)[3]=new int[2][3]; p2[1][2]=5; cout<<p2[1][2]; char ch='a'; ch=toupper(ch); cout<<ch<<(char)(ch+1)<<ch+1<<toupper('b')<<abs(-3)<<pow(2,3)<<endl;
 fstream f("x.dat",ios::in|ios::out|ios::binary); f.write((char*)s,sizeof s); f.seekp(-1L*sizeof(stu),ios::end); cout<<f.tellp(); f.seekg(0); stu t; f.read((char*)&t,sizeof(t)); if(f) cout<<t.name; f.close();
 union{int i;char cc[2];}; i=0x4142; cout<<cc[0]; long big=70000; unsigned u=-1; cout<<big<<u<<sizeof(A)<<endl; cout.width(8); cout.fill('*'); cout.precision(2); cout.setf(ios::left,ios::adjustfield); cout<<3.14159; cout.put('x').write("abc",2); cout<<"\n"; return 0; }
