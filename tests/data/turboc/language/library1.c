/* setjmp, bit-fields, sscanf, files by handle, and a format that is too short for its long. */
#include <stdio.h>
#include <conio.h>
#include <stdlib.h>
#include <string.h>
#include <setjmp.h>
#include <time.h>
#include <fcntl.h>
#include <io.h>
#include <sys\stat.h>
#include <limits.h>
#include <values.h>
#include <math.h>
jmp_buf jb; void deep(int n){ if(!n) longjmp(jb,4); deep(n-1);}
typedef struct node{int v; struct node*next;}*list; typedef enum{NO,YES}bool;
struct bits{unsigned a:3; int b:5; unsigned c:10; unsigned :0; unsigned d:1; char e;};
void bye(void){puts("bye");} char *names[]={"a","bb"}; int tab[2][2]={1,2,3,4},*ptr=&tab[1][0]; extern int later[]; char (*fp(void))[3];
struct pt{int x,y;} mk(int a){struct pt p;p.x=a;p.y=a+1;return p;} int later[]={8,9}; float avg(); long lf(a) long a; {return a*2;}
main(){ int r,h; char b[30],w[10]; struct bits t; float f; double d; long l; time_t z=86400L*365; struct tm*tm; div_t q; FILE*o; bool k=YES; char *p;
 atexit(bye); if((r=setjmp(jb))==0) deep(3); printf("%d %d %d %d\n",r,*ptr,later[1],mk(2).y);
 t.a=9;t.b=-3;t.c=1000;t.d=1; printf("%d %d %d %d\n",t.a,t.b,t.c,sizeof t);
 r=sscanf("12,ab cd;3.5 1e2 ff","%d,%[^;];%f%lf%lx",&h,b,&f,&d,&l); printf("%d %d %s %g %g %ld\n",r,h,b,f,d,l);
 h=open("t.bin",O_CREAT|O_RDWR|O_BINARY,S_IWRITE|S_IREAD); write(h,"hello",5); lseek(h,1L,0); r=read(h,w,9); printf("%d %ld %d\n",r,filelength(h),eof(h)); close(h);
 o=fopen("a.txt","w+"); fprintf(o,"1 x\n2 y\n"); rewind(o); while(!feof(o)){fscanf(o,"%d %s",&r,w); printf("%d%s",r,w);} printf(" %ld\n",ftell(o)); fclose(o);
 o=fopen("a.txt","a+"); fputs("3 z",o); rewind(o); while(fgets(b,30,o)) printf("%d",strlen(b)); fclose(o); 
 q=div(7,2); strcpy(b,"a,b;;c"); for(p=strtok(b,",;");p;p=strtok(NULL,",;"))printf("%s",p); printf(" %d %d %d %ld %.2f %ld %s\n",q.rem,INT_MIN,MAXINT,lf(40000L),avg(1.0,2.0),strtol("0x1f",NULL,0),gcvt(3.14159,3,b));
 printf("%d %d %d %u %x %d\n",100000L,5,321,-1,sizeof(names)/sizeof(*names),k); printf("%d %s\n",'ab',"a\x41\101\0b"); printf("%5.2s|%-5d|%+.1e|%ld\n","abc",3,1234.5,1L<<20);
}
float avg(a,b) float a,b; {return (a+b)/2;}
